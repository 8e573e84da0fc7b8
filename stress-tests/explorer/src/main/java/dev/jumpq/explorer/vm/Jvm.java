package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.PerClass;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Read-only access to the real JVM's heap and metadata, whatever module they belong to. */
final class Jvm {
  static final Lookup TRUSTED = trustedLookup();
  private static final Class<?> UNSAFE_TYPE = load("jdk.internal.misc.Unsafe", null);
  private static final Map<Method, MethodHandle> HANDLES = new ConcurrentHashMap<>();
  private static final Object UNSAFE = call(method(UNSAFE_TYPE, "getUnsafe"));
  private static final Method DECLARED_FIELDS =
      method(Class.class, "getDeclaredFields0", boolean.class);
  private static final Method INSTANCE_OFFSET =
      method(UNSAFE_TYPE, "objectFieldOffset", Field.class);
  private static final Method STATIC_OFFSET = method(UNSAFE_TYPE, "staticFieldOffset", Field.class);
  private static final Method ARRAY_BASE = method(UNSAFE_TYPE, "arrayBaseOffset", Class.class);
  private static final Method ARRAY_SCALE = method(UNSAFE_TYPE, "arrayIndexScale", Class.class);
  private static final Method INITIALIZE =
      method(UNSAFE_TYPE, "ensureClassInitialized", Class.class);
  private static final Map<ValueType, Method> GETTERS = getters();
  private static final ClassValue<Lookup> LOOKUPS = new PerClass<>(Jvm::newLookup);

  private Jvm() {}

  private static Lookup newLookup(Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(type, TRUSTED);
    } catch (IllegalAccessException e) {
      throw new Unsupported("a lookup in " + type.getName(), e);
    }
  }

  /** Serialisation may call any constructor, so this needs neither flags nor deprecated methods. */
  private static Lookup trustedLookup() {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      Constructor<?> constructor =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(
                      factory.getMethod("getReflectionFactory").invoke(null),
                      Lookup.class,
                      Lookup.class.getDeclaredConstructor(Class.class, Class.class, int.class));
      return (Lookup) constructor.newInstance(Object.class, null, -1);
    } catch (ReflectiveOperationException e) {
      throw new Unsupported("a lookup with all rights", e);
    }
  }

  private static Map<ValueType, Method> getters() {
    Map<ValueType, Method> getters = new EnumMap<>(ValueType.class);
    for (ValueType kind : ValueType.values()) {
      if (kind != ValueType.VOID) {
        String name = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
        getters.put(kind, method(UNSAFE_TYPE, "get" + name, Object.class, long.class));
      }
    }
    return getters;
  }

  static Class<?> load(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new Unsupported("class " + name + " does not load", e);
    }
  }

  static void initialize(Class<?> type) {
    try {
      invoke(INITIALIZE, UNSAFE, type);
    } catch (Raised raised) {
      Throwable e = raised.thrown;
      throw new Unsupported(
          "class " + type.getName() + " does not initialise",
          e.getCause() == null ? e : e.getCause());
    }
  }

  /** Unlike reflection, this hides no field. */
  static Field[] fields(Class<?> type) {
    return (Field[]) call(DECLARED_FIELDS, type, false);
  }

  static long offset(Field field) {
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    return (Long) call(isStatic ? STATIC_OFFSET : INSTANCE_OFFSET, UNSAFE, field);
  }

  static long arrayBase(Class<?> type) {
    return ((Number) call(ARRAY_BASE, UNSAFE, type)).longValue();
  }

  static int arrayScale(Class<?> type) {
    return (Integer) call(ARRAY_SCALE, UNSAFE, type);
  }

  /** The boxed value at an offset. A static field's holder is its class. */
  static @Nullable Object read(Object holder, long offset, ValueType kind) {
    return invoke(java.util.Objects.requireNonNull(GETTERS.get(kind)), UNSAFE, holder, offset);
  }

  static @Nullable Object read(Object holder, String field) {
    ClassLayout.Slot slot = ClassLayout.of(holder.getClass()).field(field);
    return read(holder, slot.offset(), slot.kind());
  }

  static String string(byte[] value, byte coder) {
    try {
      return (String)
          TRUSTED
              .findConstructor(
                  String.class, MethodType.methodType(void.class, byte[].class, byte.class))
              .invokeExact(value, coder);
    } catch (Throwable e) {
      throw new Unsupported("this JVM's strings", e);
    }
  }

  /** An empty array, or an object on which no constructor has run. */
  static Object blank(Class<?> type) {
    return type.isArray()
        ? Array.newInstance(type.getComponentType(), 0)
        : call(method(UNSAFE_TYPE, "allocateInstance", Class.class), UNSAFE, type);
  }

  /** How many parts of files are mapped into memory. */
  static long mappedBuffers() {
    return (Long)
        ask(
            call(method(load("sun.nio.ch.FileChannelImpl", null), "getMappedBufferPool")),
            "getCount");
  }

  /** A buffer over any native address, which is not checked. */
  static ByteBuffer bufferAt(long address, int bytes) {
    Class<?> access = load("jdk.internal.access.JavaNioAccess", null);
    Method maker =
        Stream.of(access.getMethods())
            .filter(
                method ->
                    method.getName().equals("newDirectByteBuffer")
                        && method.getParameterCount() == 4)
            .findFirst()
            .orElseThrow(() -> new Unsupported("this JVM's buffers"));
    Object nio = call(method(load("jdk.internal.access.SharedSecrets", null), "getJavaNioAccess"));
    return (ByteBuffer) call(maker, nio, address, bytes, null, null);
  }

  /** The texts in a class's constant pool, in order. A member gives its owner, name and type. */
  static List<String> constants(Class<?> type) {
    Object pool = call(method(Class.class, "getConstantPool"), type);
    Method tagAt = method(pool.getClass(), "getTagAt", int.class);
    Method textAt = method(pool.getClass(), "getUTF8At", int.class);
    Method memberAt = method(pool.getClass(), "getMemberRefInfoAt", int.class);
    int size = (Integer) call(method(pool.getClass(), "getSize"), pool);
    List<String> constants = new ArrayList<>();
    for (int index = 1; index < size; index++) {
      String tag = call(tagAt, pool, index).toString();
      if (tag.equals("UTF8")) {
        constants.add((String) call(textAt, pool, index));
      } else if (tag.endsWith("METHODREF")) {
        constants.addAll(List.of((String[]) call(memberAt, pool, index)));
      }
    }
    return constants;
  }

  /** What {@link MethodHandles#lookup} gives in a class. */
  static Lookup lookup(Class<?> type) {
    return LOOKUPS.get(type);
  }

  static MethodType methodType(Class<?> user, String descriptor) {
    try {
      return MethodType.fromMethodDescriptorString(descriptor, user.getClassLoader());
    } catch (TypeNotPresentException | LinkageError e) {
      throw new Unsupported("the types " + descriptor + " do not load", e);
    }
  }

  /** Resolves a constant as the JVM does for the class that holds it. */
  static Object constant(Class<?> holder, Object constant) {
    if (constant instanceof Type type) {
      return type.getSort() == Type.METHOD
          ? methodType(holder, type.getDescriptor())
          : load(type.getInternalName().replace('/', '.'), holder.getClassLoader());
    } else if (constant instanceof Handle handle) {
      Class<?> natives = load("java.lang.invoke.MethodHandleNatives", null);
      Class<?>[] parameters = {Class.class, int.class, Class.class, String.class, Object.class};
      return call(
          method(natives, "linkMethodHandleConstant", parameters),
          holder,
          handle.getTag(),
          constant(holder, Type.getObjectType(handle.getOwner())),
          handle.getName(),
          handle.getTag() <= Opcodes.H_PUTSTATIC
              ? methodType(holder, "()" + handle.getDesc()).returnType()
              : methodType(holder, handle.getDesc()));
    } else if (constant instanceof ConstantDynamic) {
      throw new Unsupported("the constant " + constant);
    }
    return constant;
  }

  /** Whether {@link MethodHandle#asType} converts a handle of one type to the other. */
  static boolean converts(MethodType from, MethodType to) {
    return (Boolean) call(method(MethodType.class, "isConvertibleTo", MethodType.class), from, to);
  }

  /** Reflection's access check. {@code target} is the receiver's class, if there is one. */
  static boolean mayAccess(Class<?> caller, Member member, @Nullable Class<?> target) {
    Class<?>[] parameters = {Class.class, Class.class, Class.class, int.class};
    Method verify =
        method(load("jdk.internal.reflect.Reflection", null), "verifyMemberAccess", parameters);
    return (Boolean)
        call(verify, caller, member.getDeclaringClass(), target, member.getModifiers());
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new Unsupported("this JVM", e);
    }
  }

  /**
   * Calls any method; a receiver comes first among the arguments.
   *
   * @throws Raised with whatever the method throws
   */
  static @Nullable Object invoke(Method method, @Nullable Object... arguments) {
    try {
      return HANDLES.computeIfAbsent(method, Jvm::spreader).invokeExact(arguments);
    } catch (Unsupported e) {
      throw e;
    } catch (VirtualMachineError e) {
      // The explorer's own heap or stack ran out, which says nothing of the program.
      throw new Unsupported("a call of " + method.getName(), e);
    } catch (Throwable e) {
      throw new Raised(e);
    }
  }

  /** What an object's method returns, which takes no argument and need not be accessible. */
  static Object ask(Object receiver, String name) {
    for (Class<?> each = receiver.getClass(); each != null; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == 0) {
          return call(method, receiver);
        }
      }
    }
    throw new Unsupported("this JVM, whose " + receiver.getClass().getName() + " has no " + name);
  }

  /** The class file of a proxy class, which the JVM makes from its interfaces and does not keep. */
  static byte[] proxyClassFile(Class<?> proxy) {
    Class<?>[] parameters = {ClassLoader.class, String.class, List.class, int.class};
    return (byte[])
        call(
            method(
                load("java.lang.reflect.ProxyGenerator", null), "generateProxyClass", parameters),
            proxy.getClassLoader(),
            proxy.getName(),
            List.of(proxy.getInterfaces()),
            proxy.getModifiers());
  }

  private static Object call(Method method, @Nullable Object... arguments) {
    try {
      return java.util.Objects.requireNonNull(invoke(method, arguments));
    } catch (Raised e) {
      throw new Unsupported("reflection by " + method.getName(), e.thrown);
    }
  }

  private static MethodHandle spreader(Method method) {
    try {
      // A method that asks who calls it needs a lookup with a real class behind it.
      Lookup lookup =
          method.getDeclaringClass() == Class.class && Modifier.isPublic(method.getModifiers())
              ? MethodHandles.lookup()
              : TRUSTED;
      MethodHandle handle = lookup.unreflect(method).asFixedArity();
      return handle
          .asType(handle.type().generic())
          .asSpreader(Object[].class, handle.type().parameterCount());
    } catch (IllegalAccessException e) {
      throw new Unsupported("a call of " + method, e);
    }
  }
}
