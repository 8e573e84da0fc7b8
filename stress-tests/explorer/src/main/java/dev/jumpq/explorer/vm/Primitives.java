package dev.jumpq.explorer.vm;

import java.lang.reflect.Executable;
import java.util.List;

/** What {@link Models} needs from the interpreter. {@link Intrinsics} supplies the bodies. */
final class Primitives {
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

  private Primitives() {}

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

  /** The number of fields or elements. */
  static native int slots(Object object);

  /** A plain read of a field or element of any type. */
  static native long load(Object object, int slot);

  static native void store(Object object, int slot, long bits);

  /** A new object of the same class and length, with default contents. */
  static native Object allocateLike(Object object);

  static native void freeze(Object object);

  /** Calls a method with boxed arguments, and boxes its result. */
  static native Object call(Executable method, Object receiver, Object[] arguments);

  /** Whether reflection would pass the argument to the method's parameter. */
  static native boolean accepts(Executable method, int parameter, Object argument);
}
