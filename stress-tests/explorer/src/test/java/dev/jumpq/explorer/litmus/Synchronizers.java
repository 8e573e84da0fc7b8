package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.MemoryEvent.Place;
import dev.jumpq.explorer.litmus.MemoryEvent.Request;
import dev.jumpq.explorer.litmus.MemoryEvent.Sort;
import dev.jumpq.explorer.litmus.Statement.Timeout;
import dev.jumpq.explorer.litmus.Tape.Halt;
import dev.jumpq.explorer.litmus.Tape.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One thread's use of monitors, wait sets, permits, interrupts and other threads, after JLS 17.1 to
 * 17.4.4 and the Javadoc of {@code LockSupport}. A monitor is one word of memory: a bit that says
 * whether it is locked, and each thread's {@link Standing}.
 */
final class Synchronizers {
  private static final int LOCKED = 1;
  private static final int BITS = 2;
  private static final int MASK = (1 << BITS) - 1;

  /** How a thread stands to a wait set. */
  private enum Standing {
    /** Not in it. If {@code notifyAll} took it out, it may return or throw. */
    OUTSIDE,
    /** In it. It may return for no reason, or throw. */
    ASLEEP,
    /** It has used up a {@code notify}, so it must return. */
    NOTIFIED,
    /** A {@code notify} went to another thread on the guess that this one will throw. */
    PASSED_OVER
  }

  private final Tape tape;
  private final int thread;
  private final int threads;

  /** The word of each monitor that the thread holds, as it will write it when it lets go. */
  private final Map<String, Integer> held = new HashMap<>();

  private final Set<String> lockedInProbe = new HashSet<>();

  Synchronizers(Tape tape, int thread, int threads) {
    this.tape = tape;
    this.thread = thread;
    this.threads = threads;
  }

  Set<String> held() {
    return held.keySet();
  }

  void lock(String monitor) {
    Request request =
        new Request(
            Sort.UPDATE,
            Strength.ACQUIRE,
            Place.named(monitor),
            MemoryEvent.NO_EVENT,
            word -> (word & LOCKED) == 0,
            word -> word | LOCKED);
    held.put(monitor, tape.perform(request).seen);
    if (tape.isProbing()) {
      lockedInProbe.add(monitor);
    }
  }

  void unlock(String monitor) {
    int word = held.remove(monitor);
    tape.perform(Request.of(Sort.WRITE, Strength.RELEASE, Place.named(monitor), old -> word));
    tape.released(monitor);
    if (!lockedInProbe.contains(monitor)) {
      // The probes of other threads take this monitor to be locked for ever.
      tape.endProbe(Reason.MOVES);
    }
  }

  /** Returns whether it throws. The callback runs once the thread is in the wait set. */
  boolean await(String monitor, Timeout timeout, Runnable asleep) {
    if (testInterrupt(true)) {
      return true;
    }
    setStanding(monitor, thread, Standing.ASLEEP);
    unlock(monitor);
    // A wait that runs out is a round of a loop like any other.
    if (!timeout.runsOut()) {
      tape.endProbe(Reason.MOVES);
    }
    asleep.run();
    lock(monitor);
    Standing standing = standing(monitor, thread);
    setStanding(monitor, thread, Standing.OUTSIDE);
    if (standing != Standing.ASLEEP) {
      tape.progress();
    } else if (tape.isProbing() && !timeout.runsOut()) {
      tape.endProbe(testInterrupt(false) ? Reason.MOVES : Reason.BLOCKED);
    }
    if (standing == Standing.NOTIFIED || (standing != Standing.PASSED_OVER && !tape.choose())) {
      return false;
    }
    if (!testInterrupt(true)) {
      throw new Halt(Reason.REFUTED);
    }
    return true;
  }

  void notifyEveryone(String monitor) {
    for (int other = 0; other < threads; other++) {
      if (standing(monitor, other) == Standing.ASLEEP) {
        setStanding(monitor, other, Standing.OUTSIDE);
        tape.progress();
      }
    }
  }

  /** JLS 17.2.4: one thread of the wait set returns, unless all of them throw. */
  void notifyOne(String monitor) {
    int chosen = -1;
    for (int other = 0; other < threads; other++) {
      if (standing(monitor, other) == Standing.ASLEEP) {
        if (tape.choose()) {
          setStanding(monitor, other, Standing.PASSED_OVER);
        } else if (chosen < 0 || tape.choose()) {
          chosen = other;
        }
        tape.progress();
      }
    }
    if (chosen >= 0) {
      setStanding(monitor, chosen, Standing.NOTIFIED);
    }
  }

  private Standing standing(String monitor, int of) {
    return Standing.values()[(held.get(monitor) >> (1 + BITS * of)) & MASK];
  }

  @SuppressWarnings("EnumOrdinal") // The word never leaves the reference.
  private void setStanding(String monitor, int of, Standing standing) {
    int shift = 1 + BITS * of;
    held.put(monitor, (held.get(monitor) & ~(MASK << shift)) | (standing.ordinal() << shift));
  }

  /**
   * It may always return for no reason, so it blocks only in a probe. Otherwise it must look at the
   * interrupt status, which is a volatile variable.
   */
  void park(Timeout timeout) {
    if (tape.choose()) {
      return;
    }
    boolean interrupted = testInterrupt(false);
    if (!takePermit() && tape.isProbing() && !interrupted && !timeout.runsOut()) {
      throw new Halt(Reason.BLOCKED);
    }
  }

  /** Returns whether it throws. The callback runs before each look at the interrupt status. */
  boolean sleep(Timeout timeout, Runnable round) {
    do {
      round.run();
      if (testInterrupt(true)) {
        return true;
      }
    } while (!timeout.runsOut());
    return false;
  }

  /** The JDK's method takes the new thread's monitor, so it acquires as well as releases. */
  void start(int other) {
    tape.access(
        Request.of(Sort.UPDATE, Strength.VOLATILE, Place.named("started" + other), old -> 1));
  }

  void awaitStart() {
    awaitRaised("started" + thread);
  }

  /** A thread's end is a synchronization action, as a volatile write is. */
  void end() {
    tape.access(Request.of(Sort.WRITE, Strength.VOLATILE, Place.named("ended" + thread), old -> 1));
  }

  void awaitEnd(int other) {
    awaitRaised("ended" + other);
  }

  boolean isAlive(int other) {
    return tape.access(Request.of(Sort.READ, Strength.VOLATILE, Place.named("ended" + other))).seen
        == 0;
  }

  /** Returns whether it throws. The callback runs before each look at the other thread. */
  boolean join(int other, Timeout timeout, Runnable round) {
    do {
      round.run();
      if (!isAlive(other)) {
        return false;
      } else if (testInterrupt(true)) {
        return true;
      }
    } while (!timeout.runsOut());
    return false;
  }

  private void awaitRaised(String flag) {
    tape.access(
        new Request(
            Sort.READ,
            Strength.VOLATILE,
            Place.named(flag),
            MemoryEvent.NO_EVENT,
            seen -> seen == 1,
            old -> null));
  }

  boolean takePermit() {
    // With no permit it writes nothing, so a later unpark need not follow it.
    return updatePermit(thread, old -> old == 1 ? 0 : null) == 1;
  }

  void unpark(int other) {
    updatePermit(other, old -> 1);
  }

  private int updatePermit(int of, IntFunction<@Nullable Integer> change) {
    Place permit = Place.named("permit" + of);
    return tape.access(Request.of(Sort.UPDATE, Strength.PERMIT, permit, change)).seen;
  }

  void interrupt(int other) {
    setStatus(other, 1);
    unpark(other);
  }

  boolean testInterrupt(boolean clears) {
    boolean set = tape.access(Request.of(Sort.READ, Strength.VOLATILE, status(thread))).seen == 1;
    if (set && clears) {
      setStatus(thread, 0);
    }
    return set;
  }

  private void setStatus(int of, int value) {
    tape.access(Request.of(Sort.WRITE, Strength.VOLATILE, status(of), old -> value));
  }

  private static Place status(int of) {
    return Place.named("interrupted" + of);
  }
}
