package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Mode;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/**
 * Runs a pure JDK method on the real JVM when all its arguments are immutable: the methods of
 * strings, boxes, {@link Math} and class metadata. Otherwise the method is interpreted.
 */
final class Natives implements Intrinsic {
  private static final Set<Class<?>> METADATA =
      Set.of(Class.class, MethodType.class, MethodHandles.class, MethodHandles.Lookup.class);
  private static final Set<String> QUERIES =
      Set.of(
          "java.lang.reflect.Method.getName",
          "java.lang.reflect.Method.getModifiers",
          "java.lang.reflect.Method.getDeclaringClass",
          "java.lang.reflect.Method.getParameterCount",
          "java.lang.reflect.Method.getParameterTypes",
          "java.lang.reflect.Method.getReturnType",
          "java.lang.Runtime.availableProcessors",
          "java.lang.System.getProperty",
          "java.lang.StringUTF16.isBigEndian",
          "sun.misc.Unsafe.arrayBaseOffset",
          "sun.misc.Unsafe.arrayIndexScale",
          "sun.misc.Unsafe.objectFieldOffset");

  /** These write to an argument, keep state, or run the program's own code. */
  private static final Set<String> IMPURE =
      Set.of("<init>", "toChars", "random", "newInstance", "forName", "transform");

  private final Method method;
  private final boolean metadata;
  private final Kind[] kinds;

  private Natives(Method method, String descriptor, boolean metadata) {
    this.method = method;
    this.metadata = metadata;
    kinds = Code.kinds(descriptor, !Modifier.isStatic(method.getModifiers()));
  }

  static @Nullable Intrinsic of(Class<?> owner, MethodNode node) {
    boolean metadata =
        METADATA.contains(owner) || QUERIES.contains(owner.getName() + "." + node.name);
    boolean computes = Heap.isValue(owner) || owner == Math.class || owner == StrictMath.class;
    if (!(metadata || (computes && Modifier.isPublic(node.access))) || IMPURE.contains(node.name)) {
      return null;
    }
    MethodType type = MethodType.fromMethodDescriptorString(node.desc, null);
    Class<?> result = type.returnType();
    boolean copyable = result.isPrimitive() || result.isArray() || Heap.isValue(result);
    return result != void.class && (metadata || copyable)
        ? new Natives(Jvm.method(owner, node.name, type.parameterArray()), node.desc, metadata)
        : null;
  }

  @Override
  public boolean run(Interpreter thread, long[] arguments) {
    @Nullable Object[] real = new Object[arguments.length];
    for (int index = 0; index < arguments.length; index++) {
      if (kinds[index] != Kind.REFERENCE) {
        real[index] = kinds[index].box(arguments[index]);
      } else if (arguments[index] != Ref.NULL) {
        real[index] = immutable(thread, arguments[index]);
        if (real[index] == null) {
          return false;
        }
      }
    }
    Object result = Jvm.invoke(method, real);
    Kind kind = Kind.of(method.getReturnType());
    thread
        .state
        .frame()
        .push(
            kind == Kind.REFERENCE && result != null
                ? reference(thread, result, real, arguments)
                : thread.heap.value(result, kind),
            kind);
    return true;
  }

  private long reference(Interpreter thread, Object result, @Nullable Object[] real, long[] refs) {
    for (int index = 0; index < real.length; index++) {
      if (real[index] == result && kinds[index] == Kind.REFERENCE) {
        return refs[index];
      }
    }
    // A second call tells a constant, such as a cached box, from a new object.
    boolean copyable = Heap.isValue(result.getClass()) || result.getClass().isArray();
    return copyable && Jvm.invoke(method, real) != result
        ? copyIn(thread, result)
        : thread.heap.adopt(result);
  }

  private static long copyIn(Interpreter thread, Object fresh) {
    Class<?> type = fresh.getClass();
    if (!type.isArray()) {
      return Heap.isValue(type) ? thread.memory.allocateValue(fresh) : thread.heap.adopt(fresh);
    }
    long array = thread.memory.allocateArray(type, Array.getLength(fresh));
    for (int index = 0; index < Array.getLength(fresh); index++) {
      Memory.Target target = thread.memory.element(array, index);
      Object element = Array.get(fresh, index);
      long value =
          target.kind() == Kind.REFERENCE && element != null
              ? copyIn(thread, element)
              : thread.heap.value(element, target.kind());
      thread.memory.write(target, Mode.PLAIN, value);
    }
    return array;
  }

  /** The real object, or a real copy of a local array; null if there can be neither. */
  private @Nullable Object immutable(Interpreter thread, long ref) {
    Instance object = thread.heap.get(ref);
    Object host = object.host;
    if (host != null) {
      boolean constant =
          Heap.isValue(object.type)
              || host instanceof Locale
              || host instanceof Charset
              || host instanceof Executable
              || host instanceof Field;
      return constant || (metadata && !object.type.isArray()) ? host : null;
    } else if (!object.type.isArray() || !thread.state.heap.holds(object)) {
      return null;
    }
    Object copy = Array.newInstance(object.type.getComponentType(), object.size);
    for (int index = 0; index < object.size; index++) {
      long value = thread.state.heap.read(object, index);
      if (object.kindOf(index) != Kind.REFERENCE) {
        Array.set(copy, index, object.kindOf(index).box(value));
      } else if (value != Ref.NULL) {
        Object element = thread.heap.get(value).type.isArray() ? null : immutable(thread, value);
        if (element == null) {
          return null;
        }
        Array.set(copy, index, element);
      }
    }
    return copy;
  }

  /** Swaps a string whose constructor has just been interpreted for a real one. */
  static void finishString(Interpreter thread, long built) {
    Layout layout = Layout.of(String.class);
    Instance array = thread.heap.get(thread.memory.peek(built, layout.field("value")));
    byte[] bytes = new byte[array.size];
    if (array.immutable) {
      bytes = (byte[]) Objects.requireNonNull(array.host);
    } else if (thread.state.heap.holds(array)) {
      for (int index = 0; index < bytes.length; index++) {
        bytes[index] = (byte) thread.state.heap.read(array, index);
      }
    } else if (array.size > 0) {
      throw new Unsupported("a string made of a shared array");
    }
    byte coder = (byte) thread.memory.peek(built, layout.field("coder"));
    long real = thread.memory.allocateValue(Jvm.string(bytes, coder));
    Activation frame = thread.state.frame();
    for (int slot = 0; slot < frame.top; slot++) {
      if (frame.slots[slot] == built) {
        frame.slots[slot] = real;
      }
    }
  }
}
