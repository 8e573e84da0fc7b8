package dev.jumpq.harness.soak;

import static java.lang.Thread.State.RUNNABLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.run.Failures;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.Subject;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of one round: starts them together, tells them to stop, and notices a stall. */
final class RoundThreads {
  /** How long a round runs before its threads are told to stop. */
  private static final long TICK_MILLIS = 20;

  private static final int STALL_TICKS = 100;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  interface Task {
    void run(Pace pace) throws InterruptedException;
  }

  private final Subject subject;
  private final Breaches breaches;
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicInteger arrived = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> harnessError = new AtomicReference<>();
  private volatile boolean stopping;
  private volatile boolean aborted;

  RoundThreads(Subject subject, Breaches breaches) {
    this.subject = subject;
    this.breaches = breaches;
  }

  /** Whether threads should finish what they have begun. */
  boolean stopping() {
    return stopping;
  }

  /** Whether a thread has thrown or stalled, so that nobody should wait for another. */
  boolean aborted() {
    return aborted;
  }

  Thread add(String name, Pace pace, Task task) {
    // A queue may keep a thread that it has woken, which must not keep the round's elements.
    List<Task> once = new ArrayList<>(List.of(task));
    Thread thread = new Thread(() -> work(once.remove(0), pace), name);
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }

  private void work(Task task, Pace pace) {
    try {
      arrived.incrementAndGet();
      while (arrived.get() < threads.size()) {
        pace.idle();
      }
      task.run(pace);
    } catch (Throwable thrown) {
      if (!aborted) {
        blame(thrown);
        abort();
      }
    } finally {
      finished.incrementAndGet();
    }
  }

  private void blame(Throwable thrown) {
    if (Stacks.isFaultOf(subject, thrown)) {
      breaches.add(
          Breach.EXCEPTION,
          "the queue threw " + Stacks.describe(thrown),
          Stacks.of(thrown),
          Failures.thrown(thrown, subject));
    } else {
      harnessError.set(thrown);
    }
  }

  private void abort() {
    aborted = true;
    stopping = true;
    threads.forEach(Thread::interrupt);
  }

  /**
   * Runs the round. Returns false after a stall, which leaves threads behind.
   *
   * @param moved a number that changes whenever an element is added or received
   * @throws ExecutionException if a thread threw outside the queue's code
   */
  boolean run(LongSupplier moved) throws InterruptedException, ExecutionException {
    threads.forEach(Thread::start);
    long progress = -1;
    long[] cpuTimes = new long[threads.size()];
    int quietTicks = 0;
    while (!endsWithinATick()) {
      stopping = true;
      long now = moved.getAsLong() + arrived.get() + finished.get();
      if (now != progress) {
        progress = now;
        quietTicks = 0;
      } else if (allHaveRunSince(cpuTimes) && ++quietTicks == STALL_TICKS) {
        reportStall();
        abort();
        return false;
      }
    }
    Throwable error = harnessError.get();
    if (error != null) {
      throw new ExecutionException(error);
    }
    return true;
  }

  private boolean endsWithinATick() throws InterruptedException {
    long end = System.nanoTime() + MILLISECONDS.toNanos(TICK_MILLIS);
    for (Thread thread : threads) {
      NANOSECONDS.timedJoin(thread, end - System.nanoTime());
      if (thread.isAlive()) {
        return false;
      }
    }
    return true;
  }

  /** A thread that wants a CPU and gets none is slow, not stalled. Updates the times if true. */
  private boolean allHaveRunSince(long[] cpuTimes) {
    long[] now = new long[cpuTimes.length];
    Arrays.setAll(now, at -> THREADS.getThreadCpuTime(threads.get(at).getId()));
    for (int at = 0; at < now.length; at++) {
      if (now[at] == cpuTimes[at] && now[at] >= 0 && threads.get(at).getState() == RUNNABLE) {
        return false;
      }
    }
    System.arraycopy(now, 0, cpuTimes, 0, now.length);
    return true;
  }

  private void reportStall() {
    List<String> stuck = threads.stream().filter(Thread::isAlive).map(Thread::getName).toList();
    breaches.add(
        Breach.STALL,
        "stall: no element moved for %d s, and %s did not finish"
            .formatted(MILLISECONDS.toSeconds(STALL_TICKS * TICK_MILLIS), String.join(", ", stuck)),
        Stacks.ofAllThreads(subject),
        Failures.stuck(subject));
  }
}
