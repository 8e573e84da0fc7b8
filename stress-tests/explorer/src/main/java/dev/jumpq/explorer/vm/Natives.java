package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;

/**
 * Runs one of the {@link PureMethods} on the real JVM when all its arguments are immutable.
 * Otherwise the method is interpreted. Reflection cannot be, so a shared array is copied for it.
 */
final class Natives implements Intrinsic {
  /** Passed only to a parameter of this very type: as an {@code Object}, one may be hashed. */
  private static final Set<Class<?>> CONSTANTS =
      Set.of(
          Locale.class,
          Locale.Category.class,
          Charset.class,
          ByteOrder.class,
          Class.class,
          Method.class,
          Constructor.class,
          Field.class,
          Executable.class,
          AccessibleObject.class,
          RecordComponent.class,
          Module.class,
          MethodHandle.class,
          VarHandle.class,
          MethodType.class,
          MethodHandles.Lookup.class,
          Runtime.class);

  /** As {@link #CONSTANTS}, by name. */
  private static final Set<String> INTERNAL_CONSTANTS =
      Set.of(
          "sun.misc.Unsafe",
          "jdk.internal.misc.Unsafe",
          "jdk.internal.foreign.layout.ValueLayouts$AbstractValueLayout",
          "sun.security.jca.ProviderConfig",
          "sun.util.locale.provider.LocaleProviderAdapter$Type");

  private final Method method;
  private final PureMethods.Result origin;

  /** The receiver's type, if there is one, and the parameters'. */
  private final List<Class<?>> parameters = new ArrayList<>();

  private Natives(Method method, PureMethods.Result origin) {
    this.method = method;
    this.origin = origin;
    if (!Modifier.isStatic(method.getModifiers())) {
      parameters.add(method.getDeclaringClass());
    }
    parameters.addAll(List.of(method.getParameterTypes()));
  }

  static @Nullable Intrinsic of(Class<?> owner, MethodNode node) {
    PureMethods.Result origin = PureMethods.resultOf(owner, node.name);
    // Overloads that return nothing, and a value's private ones, may write to an argument.
    if (origin == null
        || node.desc.endsWith(")V")
        || (Heap.isValue(owner) && !Modifier.isPublic(node.access))) {
      return null;
    }
    Class<?>[] parameters = Jvm.methodType(owner, node.desc).parameterArray();
    return new Natives(Jvm.method(owner, node.name, parameters), origin);
  }

  static Intrinsic makingHandle(Method method) {
    return new Natives(method, PureMethods.Result.HANDLE);
  }

  @Override
  public boolean run(Interpreter thread, long[] arguments) {
    if (!Heap.isValue(method.getDeclaringClass()) && passesSharedArray(thread, arguments)) {
      thread.invoke(Glue.copyingArrays(method), arguments);
      return true;
    }
    boolean unread = false;
    @Nullable Object[] real = new Object[arguments.length];
    IdentityHashMap<Object, Long> passed = new IdentityHashMap<>(arguments.length);
    for (int index = 0; index < arguments.length; index++) {
      Class<?> parameter = parameters.get(index);
      if (parameter.isPrimitive()) {
        unread |= Symbols.is(arguments[index]);
        real[index] =
            unread ? UnreadTimes.PLACEHOLDER : ValueType.of(parameter).box(arguments[index]);
      } else if (arguments[index] != Ref.NULL) {
        real[index] = immutable(thread, arguments[index], parameter, passed);
        if (real[index] == null) {
          return false;
        }
      }
    }
    unread |= passesUnreadTime(thread, arguments, passed);
    if (initializedBy(real) instanceof Class<?> type) {
      thread.machine.initialize(type);
    }
    boolean makesHandle = origin == PureMethods.Result.HANDLE;
    Object result =
        makesHandle
            ? thread.heap.once(key(thread, arguments), () -> Jvm.invoke(method, real))
            : Jvm.invoke(method, real);
    ValueType kind = ValueType.of(method.getReturnType());
    long value;
    if (kind != ValueType.REFERENCE || result == null) {
      value = Symbols.plain(thread.heap.value(result, kind));
    } else {
      boolean made = unread && !passed.containsKey(result);
      value = made ? thread.memory.allocateValue(result) : reference(thread, result, passed);
      if (made) {
        thread.heap.get(value).holdsUnreadTime = true;
      }
    }
    thread.state.frame().push(value, kind);
    long[] bound = makesHandle ? boundObjects(thread, passed) : new long[0];
    if (bound.length > 0) {
      // The explorer cannot see where a real handle takes them.
      thread.memory.flush(bound);
    }
    return true;
  }

  /** Whether the result will hold a placeholder. Any other use of one reads it. */
  private boolean passesUnreadTime(
      Interpreter thread, long[] arguments, IdentityHashMap<Object, Long> passed) {
    boolean passes = false;
    for (long ref : passed.values()) {
      Instance object = thread.heap.get(ref);
      if (object.holdsUnreadTime
          && UnreadTimes.passesOn(
              method, LongStream.of(arguments).noneMatch(each -> each == ref))) {
        passes = true;
      } else {
        thread.heap.noteRead(object);
      }
    }
    return passes;
  }

  private boolean passesSharedArray(Interpreter thread, long[] arguments) {
    for (int index = 0; index < arguments.length; index++) {
      if (parameters.get(index).isArray()
          && arguments[index] != Ref.NULL
          && !thread.state.heap.holds(thread.heap.get(arguments[index]))) {
        return true;
      }
    }
    return false;
  }

  private static long[] boundObjects(Interpreter thread, IdentityHashMap<Object, Long> passed) {
    return passed.values().stream()
        .mapToLong(ref -> ref)
        .filter(ref -> thread.heap.isBound(thread.heap.get(ref)))
        .filter(ref -> thread.state.heap.holds(thread.heap.get(ref)))
        .toArray();
  }

  /** The method and its arguments, with the elements in place of a private array. */
  private List<Object> key(Interpreter thread, long[] arguments) {
    List<Object> key = new ArrayList<>(List.of(method));
    for (int index = 0; index < arguments.length; index++) {
      key.add(keyOf(thread, arguments[index], parameters.get(index)));
    }
    return key;
  }

  private static Object keyOf(Interpreter thread, long value, Class<?> type) {
    if (type.isPrimitive() || value == Ref.NULL) {
      return value;
    }
    Instance object = thread.heap.get(value);
    return !type.isArray()
        ? object
        : IntStream.range(0, object.size)
            .mapToObj(
                slot ->
                    keyOf(thread, thread.state.heap.read(object, slot), type.getComponentType()))
            .toList();
  }

  /** The class whose initialiser the call would run out of the explorer's sight, if any. */
  private @Nullable Object initializedBy(@Nullable Object[] arguments) {
    return switch (method.getName()) {
      case "getEnumConstantsShared", "enumConstantDirectory" ->
          arguments[0] instanceof Class<?> type && type.isEnum() ? type : null;
      case "findStaticVarHandle" -> arguments[1];
      case "unreflectVarHandle" ->
          arguments[1] instanceof Field field && Modifier.isStatic(field.getModifiers())
              ? field.getDeclaringClass()
              : null;
      default -> null;
    };
  }

  private long reference(Interpreter thread, Object result, IdentityHashMap<Object, Long> passed) {
    Class<?> type = result.getClass();
    Long argument = passed.get(result);
    if (argument != null) {
      return argument;
    } else if (origin == PureMethods.Result.KEPT || isCanonical(result)) {
      return thread.heap.adopt(result);
    } else if (!type.isArray()) {
      return thread.memory.allocateValue(result);
    }
    long array = thread.memory.allocateArray(type, Array.getLength(result));
    for (int index = 0; index < Array.getLength(result); index++) {
      Memory.Target target = thread.memory.element(array, index);
      Object element = Array.get(result, index);
      long value =
          target.kind() == ValueType.REFERENCE && element != null
              ? reference(thread, element, passed)
              : thread.heap.value(element, target.kind());
      thread.memory.write(target, Mode.PLAIN, value);
    }
    return array;
  }

  /** Whether this is the one object of its value that all threads get. */
  @SuppressWarnings("ReferenceEquality") // Identity is the question.
  private static boolean isCanonical(Object result) {
    if (result instanceof String text) {
      return pooled(text) == text;
    } else if (Heap.isValue(result.getClass())) {
      // Boxing anew gives the same object just if it comes from a cache.
      return ValueType.of(Assembler.unboxed(result.getClass())).box(ValueType.unbox(result))
          == result;
    }
    return result instanceof Class;
  }

  /** The interned string of this text. The argument itself does not join the pool. */
  private static String pooled(String text) {
    return new String(text).intern();
  }

  /**
   * An actor's own string never becomes the interned one. So it is on a JVM that has run the test
   * before, or that has met the text as a literal.
   */
  static long intern(Interpreter thread, long[] args) {
    String text = (String) thread.heap.host(args[0]);
    boolean prebuilt = thread.heap.get(args[0]).thread == Instance.PREBUILT;
    return thread.heap.adopt(prebuilt ? text.intern() : pooled(text));
  }

  /** The real object, or a real copy of a local array; null if there can be neither. */
  private @Nullable Object immutable(
      Interpreter thread, long ref, Class<?> parameter, IdentityHashMap<Object, Long> passed) {
    Instance object = thread.heap.get(ref);
    if (origin == PureMethods.Result.HANDLE && parameter == Object.class) {
      Object bound = thread.heap.standIn(object);
      passed.put(bound, ref);
      return bound;
    } else if (object.host != null) {
      // A loader's own code runs on the real JVM whenever a class is resolved.
      boolean constant =
          parameter == ClassLoader.class
              || ((CONSTANTS.contains(parameter)
                      || INTERNAL_CONSTANTS.contains(parameter.getName()))
                  && object.type.getClassLoader() == null);
      passed.put(object.host, ref);
      return constant || Heap.isValue(object.type) ? object.host : null;
    } else if (!parameter.isArray() || !thread.state.heap.holds(object)) {
      return null;
    }
    Object copy = Array.newInstance(object.type.getComponentType(), object.size);
    for (int index = 0; index < object.size; index++) {
      long value = thread.state.heap.read(object, index);
      if (Symbols.is(value)) {
        return null;
      } else if (object.kindOf(index) != ValueType.REFERENCE) {
        Array.set(copy, index, object.kindOf(index).box(value));
      } else if (value != Ref.NULL) {
        Object element = immutable(thread, value, parameter.getComponentType(), passed);
        if (element == null) {
          return null;
        }
        Array.set(copy, index, element);
      }
    }
    return copy;
  }

  /** A real string cannot hold a symbol. */
  private static byte settled(Interpreter thread, long value) {
    Symbols symbols = thread.heap.symbols;
    if (symbols.dependsOnTime(value)) {
      throw new Unsupported("a string whose characters are computed from the clock");
    } else if (Symbols.is(value)) {
      thread.limit(Limit.Cause.HIDDEN_CHOICE, symbols.decidedBy(value));
    }
    return (byte) symbols.taken(value);
  }

  /** Swaps a string whose constructor has just been interpreted for a real one. */
  static void finishString(Interpreter thread, long built) {
    // No constructor of a string publishes it.
    LocalHeap local = thread.state.heap;
    Instance string = thread.heap.get(built);
    ClassLayout layout = ClassLayout.of(String.class);
    Instance array = thread.heap.get(local.read(string, layout.field("value").index()));
    byte[] bytes = new byte[array.size];
    if (array.immutable) {
      bytes = (byte[]) Objects.requireNonNull(array.host);
    } else if (local.holds(array)) {
      for (int index = 0; index < bytes.length; index++) {
        bytes[index] = settled(thread, local.read(array, index));
      }
    } else if (array.size > 0) {
      throw new Unsupported("a string made of a shared array");
    }
    byte coder = settled(thread, local.read(string, layout.field("coder").index()));
    long real = thread.memory.allocateValue(Jvm.string(bytes, coder));
    Activation frame = thread.state.frame();
    for (int slot = 0; slot < frame.top; slot++) {
      if (frame.slots[slot] == built) {
        frame.slots[slot] = real;
      }
    }
  }
}
