package dev.jumpq.explorer.vm;

import java.util.List;

/**
 * What the models of threads need from the interpreter. {@link ThreadIntrinsics} and {@link
 * ThreadLifeIntrinsics} have the bodies.
 */
public final class ThreadPrimitives {
  // Slots that every object has beside its fields.
  static final int MONITOR = -1;
  static final int WAIT_SET = -2;
  static final int PERMIT = -3;
  static final int NOTIFIED = -4;
  static final int INTERRUPTED = -5;
  static final int START = -6;
  static final int STARTED = -7;
  static final int ENDED = -8;

  /** Raised at a thread's end. Each joiner takes it, and puts it back. */
  static final int JOIN = -9;

  static final List<String> SLOT_NAMES =
      List.of(
          "monitor",
          "wait set",
          "permit",
          "notification",
          "interrupt status",
          "start",
          "started",
          "ended",
          "join");

  /** A time-out this long guards against a hang: it runs out only when every thread waits. */
  public static final long GUARD_NANOS = 1_000_000_000L;

  /** A time-out this long, an hour, never runs out. */
  public static final long ENDLESS_NANOS = 3_600 * GUARD_NANOS;

  private ThreadPrimitives() {}

  /** A read of one of the slots above. */
  static native long get(Object object, int slot);

  static native long swap(Object object, int slot, long value);

  /** Changes a 1 to 0, and says whether it did. */
  static native boolean tryTake(Object object, int slot);

  /** Blocks until it can change a 1 to 0, and says whether it did. A time-out of 0 is none. */
  static native boolean take(Object object, int slot, long timeout);

  /** A write of one of the slots above. */
  static native void raise(Object object, int slot, long value);

  static native boolean spuriously();

  /** Any number from 0 up to the bound. */
  static native int pick(int bound);

  static native int threadIndex();

  /** The declared thread of an index, or its {@link ThreadSlots.Slot}. */
  static native Object holderOf(int index);

  static native ThreadSlots.Slot claimSlot(String name);

  /** Calls a method of a class that only newer JDKs have. */
  static native void tell(Object container, String method, Thread thread);

  /** Makes a thread the current one. */
  static native void become(Thread thread, boolean daemon);

  /** Whether the test declares the thread, or it ran during the set-up. */
  static native boolean startedEarlier(Thread thread);

  /** Whether the thread ended during the set-up. */
  static native boolean endedEarlier(Thread thread);

  /** Gives up, since the search does not know when a thread that is about to wait does so. */
  static native Thread.State stateOfLiveThread();

  static native boolean joinsByMonitor();

  static native boolean interruptsJoins();

  static native void noteJoin();

  static native void noteInterrupt(Thread thread);

  static native void noteWaitOnThread();

  static native void passTime(long nanos);

  /** The whole length of a time-out, where this much is what was left of it at some reading. */
  static native long lengthOf(long timeout);

  static native boolean backingOff();

  /** How many times the thread has entered a monitor. */
  static native int holdCount(Object monitor);

  static native void enter(Object monitor, int times);

  static native void exit(Object monitor, int times);
}
