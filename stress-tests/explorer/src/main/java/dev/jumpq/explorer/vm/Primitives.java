package dev.jumpq.explorer.vm;

import java.lang.reflect.Executable;

/** What {@link Models} needs from the interpreter. {@link Intrinsics} supplies the bodies. */
final class Primitives {
  private Primitives() {}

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
