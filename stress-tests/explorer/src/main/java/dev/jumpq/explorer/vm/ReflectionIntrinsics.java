package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.PRIMITIVES;
import static dev.jumpq.explorer.vm.Intrinsics.action;
import static dev.jumpq.explorer.vm.Intrinsics.condition;
import static dev.jumpq.explorer.vm.Intrinsics.function;
import static dev.jumpq.explorer.vm.Intrinsics.type;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The {@link Intrinsics} of reflection, and the bodies of what {@link ReflectionModels} needs. */
final class ReflectionIntrinsics {
  private static final String UNSAFE = "jdk/internal/misc/Unsafe.";

  private static final List<ValueType> WIDENING =
      List.of(
          ValueType.BYTE,
          ValueType.SHORT,
          ValueType.INT,
          ValueType.LONG,
          ValueType.FLOAT,
          ValueType.DOUBLE);

  private ReflectionIntrinsics() {}

  static void addAll() {
    Intrinsics.addModels(ReflectionModels.class);
    addClasses();
    addArrays();
    addPrimitives();
    for (ValueType kind : ValueType.values()) {
      if (kind.bytes > 0) {
        addTyped(kind, true);
        addTyped(kind, false);
      }
    }
    Map.<String, Class<?>>of(
            "unreflect", Method.class,
            "unreflectConstructor", Constructor.class,
            "unreflectGetter", Field.class,
            "unreflectSetter", Field.class)
        .forEach(
            (name, member) -> addUnreflect(Jvm.method(MethodHandles.Lookup.class, name, member)));
  }

  private static void addClasses() {
    function(
        "java/lang/Class.forName0",
        ValueType.REFERENCE,
        (thread, args) -> {
          Method real =
              Jvm.method(Class.class, "forName", String.class, boolean.class, ClassLoader.class);
          Object loader = args[2] == Ref.NULL ? null : thread.heap.host(args[2]);
          Object found = Jvm.invoke(real, thread.heap.host(args[0]), false, loader);
          if (args[1] != 0) {
            thread.machine.initialize((Class<?>) Objects.requireNonNull(found));
          }
          return thread.heap.adopt(found);
        });
    action(
        UNSAFE + "ensureClassInitialized0",
        (thread, args) -> thread.machine.initialize(type(thread, args[1])));
    action(
        UNSAFE + "allocateInstance",
        (thread, args) -> {
          Class<?> type = type(thread, args[1]);
          if (Modifier.isAbstract(type.getModifiers())) {
            throw new Raised(new InstantiationException(type.getName()));
          } else if (type == Class.class || Heap.isValue(type)) {
            throw new Unsupported("a " + type.getName() + " that no constructor has made");
          }
          thread.machine.initialize(type);
          thread.memory.pushAllocated(thread.memory.allocate(type));
        });
    condition(
        "java/lang/Class.isInstance",
        (thread, args) -> thread.memory.isInstance(args[1], type(thread, args[0])));
  }

  private static void addArrays() {
    function(
        "java/lang/reflect/Array.getLength",
        ValueType.INT,
        (thread, args) -> array(thread, args[0]).size);
    action(
        "java/lang/reflect/Array.newArray",
        (thread, args) -> {
          // The real method throws for a component type that no array can have.
          Method real = Jvm.method(Array.class, "newInstance", Class.class, int.class);
          Object empty = Objects.requireNonNull(Jvm.invoke(real, type(thread, args[0]), 0));
          thread.memory.pushAllocated(thread.memory.allocateArray(empty.getClass(), (int) args[1]));
        });
  }

  private static Instance array(Interpreter thread, long ref) {
    Instance array = thread.heap.get(ref);
    if (!array.type.isArray()) {
      throw new Raised(new IllegalArgumentException("Argument is not an array"));
    }
    return array;
  }

  /**
   * Such as {@code getInt}, of a field and of an array. Each converts, and calls the general one.
   */
  private static void addTyped(ValueType kind, boolean gets) {
    String verb = gets ? "get" : "set";
    String name = verb + kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
    Class<?> primitive = Assembler.unboxed(kind.box(0).getClass());
    action(
        "java/lang/reflect/Field." + name,
        (thread, args) -> {
          ValueType held = ValueType.of(((Field) thread.heap.host(args[0])).getType());
          if (gets ? widens(held, kind) : widens(kind, held)) {
            thread.invoke(typed(verb + "Field", primitive), args);
          } else {
            thread.invoke(Methods.of(model("refuseField")), args[0], args[1]);
          }
        });
    action(
        "java/lang/reflect/Array." + name,
        (thread, args) -> {
          ValueType held = array(thread, args[0]).kindOf(0);
          if (!(gets ? widens(held, kind) : widens(kind, held))) {
            throw new Raised(new IllegalArgumentException("argument type mismatch"));
          }
          thread.invoke(typed(verb + "Element", primitive), args);
        });
  }

  private static Code typed(String name, Class<?> primitive) {
    Method model = model(name);
    MethodType general = MethodType.methodType(model.getReturnType(), model.getParameterTypes());
    MethodType typed =
        general.returnType() == void.class
            ? general.changeParameterType(general.parameterCount() - 1, primitive)
            : general.changeReturnType(primitive);
    return Glue.adapter(
        ReflectionModels.class, Glue.handleOf(model), general, typed.toMethodDescriptorString());
  }

  private static Method model(String name) {
    return Intrinsics.model(ReflectionModels.class, name).model();
  }

  /** The call comes here twice: to have its lookup chosen, and then to run on the real JVM. */
  private static void addUnreflect(Method real) {
    Intrinsic direct = Natives.makingHandle(real);
    Intrinsics.add(
        Type.getInternalName(MethodHandles.Lookup.class) + "." + real.getName(),
        (thread, args) -> {
          if (thread.state.frame().code.owner == ReflectionModels.class) {
            return direct.run(thread, args);
          }
          thread.invoke(
              Glue.cached(ReflectionModels.class, List.of(real), () -> unreflecting(real)), args);
          return true;
        });
  }

  private static Code unreflecting(Method real) {
    MethodType type =
        MethodType.methodType(
            real.getReturnType(), MethodHandles.Lookup.class, AccessibleObject.class);
    Assembler code = Assembler.forStatic(ReflectionModels.class, type.toMethodDescriptorString());
    code.loadArgs();
    code.call(Glue.handleOf(model("lookupFor")));
    code.loadArg(1);
    code.call(Glue.handleOf(real));
    return code.finish();
  }

  private static void addPrimitives() {
    action(
        PRIMITIVES + "call",
        (thread, args) ->
            thread.invoke(
                Glue.reflective((Executable) thread.heap.host(args[0])), args[1], args[2]));
    action(
        PRIMITIVES + "getField", (thread, args) -> accessField(thread, args, Opcodes.H_GETFIELD));
    action(
        PRIMITIVES + "setField", (thread, args) -> accessField(thread, args, Opcodes.H_PUTFIELD));
    condition(
        PRIMITIVES + "accepts", (thread, args) -> accepts(thread, type(thread, args[0]), args[1]));
    condition(PRIMITIVES + "mayAccess", ReflectionIntrinsics::mayAccess);
    condition(
        PRIMITIVES + "widens",
        (thread, args) -> {
          Type wanted = Type.getType((String) thread.heap.host(args[1]));
          return widens(heldBy(thread, args[0]), ValueType.of(wanted));
        });
  }

  private static void accessField(Interpreter thread, long[] args, int instanceTag) {
    Field field = (Field) thread.heap.host(args[0]);
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    if (instanceTag == Opcodes.H_PUTFIELD
        && Modifier.isFinal(field.getModifiers())
        && thread.heap.get(args[1]).host != null) {
      throw new Unsupported("a write to a final field of an object that was already built");
    }
    Class<?> owner = field.getDeclaringClass();
    Handle target =
        new Handle(
            isStatic ? instanceTag + 1 : instanceTag,
            Type.getInternalName(owner),
            field.getName(),
            Type.getDescriptor(field.getType()),
            false);
    thread.invoke(
        Glue.boxing(owner, target), Arrays.copyOfRange(args, isStatic ? 2 : 1, args.length));
  }

  private static boolean accepts(Interpreter thread, Class<?> wanted, long value) {
    if (!wanted.isPrimitive()) {
      return value == Ref.NULL || thread.memory.isInstance(value, wanted);
    }
    return value != Ref.NULL && widens(heldBy(thread, value), ValueType.of(wanted));
  }

  private static ValueType heldBy(Interpreter thread, long box) {
    return ValueType.of(Assembler.unboxed(thread.heap.get(box).type));
  }

  private static boolean widens(ValueType given, ValueType wanted) {
    int rank = WIDENING.indexOf(given == ValueType.CHAR ? ValueType.SHORT : given);
    return given == wanted || (rank >= 0 && rank < WIDENING.indexOf(wanted));
  }

  private static boolean mayAccess(Interpreter thread, long[] args) {
    Activation frame = thread.state.frame();
    while (frame != null && frame.code.owner == ReflectionModels.class) {
      frame = frame.caller;
    }
    Class<?> target = args[1] == Ref.NULL ? null : type(thread, args[1]);
    return Jvm.mayAccess(Intrinsics.caller(frame), (Member) thread.heap.host(args[0]), target);
  }
}
