package dev.jumpq.explorer.vm;

import java.lang.ref.Reference;
import java.lang.reflect.Executable;
import org.jspecify.annotations.Nullable;

/** What {@link Models} needs from the interpreter. {@link Intrinsics} supplies the bodies. */
final class Primitives {
  private Primitives() {}

  /** The number of fields or elements. */
  static native int slots(Object object);

  /** A plain read of a field or element of any type. A final field keeps its guarantee. */
  static native long load(Object object, int slot);

  static native void store(Object object, int slot, long bits);

  /** A new object of the same class and length, with default contents. */
  static native Object allocateLike(Object object);

  static native void freeze(Object object);

  /** Calls a method with boxed arguments, and boxes its result. */
  static native Object call(Executable method, Object receiver, Object[] arguments);

  /** Whether reflection lets the caller of the model use a member on an object of this class. */
  static native boolean mayAccess(Executable member, @Nullable Class<?> target);

  /** Whether a box holds a value that widens to the primitive type of this descriptor. */
  static native boolean widens(Object box, String descriptor);

  /** A plain read of a reference's referent. */
  static native Object referent(Reference<?> reference);

  /** The one instance of the calling lambda class, which captures nothing. */
  static native Object specimen();

  /** Gives up unless a cast would pass. */
  static native void assumeCast(Object object, Class<?> type);

  /** An equal string with an identity of its own. */
  static native String newString(String text);

  /** Either answer. */
  static native boolean failsSpuriously();

  /** Whether reflection would pass the argument to the method's parameter. */
  static native boolean accepts(Executable method, int parameter, Object argument);
}
