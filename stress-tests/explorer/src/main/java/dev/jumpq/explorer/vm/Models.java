package dev.jumpq.explorer.vm;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.ref.Reference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for JDK methods that reach into the JVM. They are only ever interpreted. A receiver
 * becomes the first parameter.
 */
final class Models {
  /** Names the methods that a model replaces, as owner, name and parameter descriptors. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Replaces {
    String[] value();
  }

  private Models() {}

  @Replaces("java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)")
  static void arraycopy(Object source, int from, Object target, int to, int length) {
    boolean references = source instanceof Object[] && target instanceof Object[];
    if (source.getClass() != target.getClass() ? !references : !source.getClass().isArray()) {
      throw new ArrayStoreException("arraycopy: type mismatch");
    } else if ((from | to | length) < 0
        || length > Primitives.slots(source) - from
        || length > Primitives.slots(target) - to) {
      throw new ArrayIndexOutOfBoundsException("arraycopy: out of bounds");
    }
    boolean backwards = source == target && from < to;
    for (int done = 0; done < length; done++) {
      int index = backwards ? length - 1 - done : done;
      Primitives.store(target, to + index, Primitives.load(source, from + index));
    }
  }

  @Replaces("java/lang/Object.clone()")
  static Object copy(Object original) throws CloneNotSupportedException {
    if (!(original instanceof Cloneable)) {
      throw new CloneNotSupportedException(original.getClass().getName());
    }
    Object copy = Primitives.allocateLike(original);
    for (int slot = 0; slot < Primitives.slots(original); slot++) {
      Primitives.store(copy, slot, Primitives.load(original, slot));
    }
    // Final fields freeze when a special mechanism has set them (JLS 17.5.3).
    if (!original.getClass().isArray()) {
      Primitives.freeze(copy);
    }
    return copy;
  }

  /**
   * Leaves every element to the caller's own loop, in place of comparing them eight bytes at once.
   */
  @Replaces(
      "jdk/internal/util/ArraysSupport.vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)")
  static int mismatch(Object a, long aOffset, Object b, long bOffset, int length, int scale) {
    return ~length;
  }

  @Replaces("java/lang/reflect/Method.invoke(Ljava/lang/Object;[Ljava/lang/Object;)")
  static Object invoke(Method method, Object receiver, Object @Nullable [] given)
      throws ReflectiveOperationException {
    Class<?> target = Modifier.isStatic(method.getModifiers()) ? null : receiver.getClass();
    checkAccess(method, target);
    if (target != null && !method.getDeclaringClass().isAssignableFrom(target)) {
      throw new IllegalArgumentException("object is not an instance of declaring class");
    }
    return call(method, receiver, given);
  }

  @Replaces("java/lang/reflect/Constructor.newInstance([Ljava/lang/Object;)")
  static Object construct(Constructor<?> constructor, Object @Nullable [] given)
      throws ReflectiveOperationException {
    Class<?> type = constructor.getDeclaringClass();
    checkAccess(constructor, type);
    if (Enum.class.isAssignableFrom(type) && type != Enum.class) {
      throw new IllegalArgumentException("Cannot reflectively create enum objects");
    } else if (Modifier.isAbstract(type.getModifiers())) {
      throw new InstantiationException();
    }
    return call(constructor, constructor, given);
  }

  @SuppressWarnings("deprecation") // No other method tells whether checks are turned off.
  private static void checkAccess(Executable member, @Nullable Class<?> target)
      throws IllegalAccessException {
    if (!Primitives.mayAccess(member, target) && !member.isAccessible()) {
      throw new IllegalAccessException(member.getName());
    }
  }

  /** Checks a box as a handle does, and returns one whose own method gives the wider value. */
  static Object widen(Object box, String descriptor) {
    if (!Primitives.widens(box, descriptor)) {
      throw new ClassCastException(box.getClass().getName());
    }
    return box instanceof Character letter && !descriptor.equals("C") ? (Object) (int) letter : box;
  }

  private static Object call(Executable method, Object receiver, Object @Nullable [] given)
      throws InvocationTargetException {
    // Each argument is read once, since the array may be shared.
    Object[] arguments = new Object[given == null ? 0 : given.length];
    if (given != null) {
      arraycopy(given, 0, arguments, 0, arguments.length);
    }
    if (arguments.length != method.getParameterCount()) {
      throw new IllegalArgumentException("wrong number of arguments");
    }
    for (int index = 0; index < arguments.length; index++) {
      if (!Primitives.accepts(method, index, arguments[index])) {
        throw new IllegalArgumentException("argument type mismatch");
      }
    }
    try {
      return Primitives.call(method, receiver, arguments);
    } catch (Throwable e) {
      throw new InvocationTargetException(e);
    }
  }

  @Replaces({
    "java/lang/ref/Reference.refersTo0(Ljava/lang/Object;)",
    "java/lang/ref/PhantomReference.refersTo0(Ljava/lang/Object;)"
  })
  static boolean refersTo(Reference<?> reference, Object object) {
    return Primitives.referent(reference) == object;
  }

  /** Newer JDKs cache this in a racy field. */
  @Replaces("java/lang/Enum.hashCode()")
  static int hashOfEnum(Object constant) {
    return System.identityHashCode(constant);
  }
}
