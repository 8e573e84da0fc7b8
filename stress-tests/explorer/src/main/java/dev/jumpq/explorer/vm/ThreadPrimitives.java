package dev.jumpq.explorer.vm;

import java.util.List;

/**
 * What {@link ThreadModels} needs from the interpreter. {@link ThreadIntrinsics} has the bodies.
 */
final class ThreadPrimitives {
  // Slots that every object has beside its fields.
  static final int MONITOR = -1;
  static final int WAIT_SET = -2;
  static final int PERMIT = -3;
  static final int NOTIFIED = -4;
  static final int INTERRUPTED = -5;
  static final List<String> SLOT_NAMES =
      List.of("monitor", "wait set", "permit", "notification", "interrupt status");

  /** One hour: how far the clock can leap, and the longest timeout that ever expires. */
  static final long LEAP_NANOS = 3_600_000_000_000L;

  private ThreadPrimitives() {}

  /** A volatile read of one of the slots above. */
  static native long get(Object object, int slot);

  /** A volatile exchange. */
  static native long swap(Object object, int slot, long value);

  /** Changes a 1 to 0, and says whether it did. */
  static native boolean tryTake(Object object, int slot);

  /** Blocks until it can change a 1 to 0. */
  static native void take(Object object, int slot);

  static native boolean spuriously();

  /** Any number from 0 up to the bound. */
  static native int pick(int bound);

  static native int threadIndex();

  static native Thread thread(int index);

  static native void passTime(long nanos);

  static native boolean backingOff();

  /** How many times the thread has entered a monitor. */
  static native int holdCount(Object monitor);

  static native void enter(Object monitor, int times);

  static native void exit(Object monitor, int times);
}
