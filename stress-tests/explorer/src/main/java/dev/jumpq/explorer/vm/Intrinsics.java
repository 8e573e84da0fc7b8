package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Mode;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** The table of methods whose bytecode the explorer does not run. */
final class Intrinsics {
  private static final String PRIMITIVES = Type.getInternalName(Primitives.class) + ".";

  /** By owner and name, followed by the parameter descriptors where overloads differ. */
  private static final Map<String, Intrinsic> TABLE = new HashMap<>();

  static {
    addModels(Models.class);
    addSilent();
    addObjects();
    ThreadIntrinsics.addAll();
    addPrimitives();
    addFences();
  }

  private Intrinsics() {}

  static @Nullable Intrinsic of(Class<?> owner, MethodNode method) {
    String name = Type.getInternalName(owner) + "." + method.name;
    Intrinsic listed = TABLE.get(name + method.desc.substring(0, method.desc.indexOf(')') + 1));
    if (listed == null) {
      listed = TABLE.get(name);
    }
    if (listed == null
        && owner.getSimpleName().equals("Unsafe")
        && owner.getClassLoader() == null) {
      listed = Handles.unsafe(method);
    }
    return listed != null ? listed : Natives.of(owner, method);
  }

  static void add(String name, Intrinsic intrinsic) {
    TABLE.put(name, intrinsic);
  }

  static void action(String name, BiConsumer<Interpreter, long[]> body) {
    TABLE.put(
        name,
        (thread, arguments) -> {
          body.accept(thread, arguments);
          return true;
        });
  }

  static void function(String name, Kind result, ToLongBiFunction<Interpreter, long[]> body) {
    action(
        name, (thread, args) -> thread.state.frame().push(body.applyAsLong(thread, args), result));
  }

  static void addModels(Class<?> models) {
    for (Method model : models.getDeclaredMethods()) {
      Models.Replaces replaces = model.getAnnotation(Models.Replaces.class);
      for (String name : replaces == null ? new String[0] : replaces.value()) {
        action(name, (thread, args) -> thread.invoke(Methods.of(model), args));
      }
    }
  }

  private static void addSilent() {
    for (String name :
        List.of(
            "java/lang/Thread.onSpinWait",
            "java/lang/Thread.yield",
            "java/lang/System.gc",
            "java/lang/ref/Reference.reachabilityFence",
            "java/lang/Throwable.printStackTrace()")) {
      action(name, (thread, args) -> {});
    }
    for (String name : List.of("java/io/PrintStream.print", "java/io/PrintStream.println")) {
      TABLE.put(
          name,
          (thread, args) -> {
            Object stream = thread.heap.get(args[0]).host;
            return System.out.equals(stream) || System.err.equals(stream);
          });
    }
  }

  private static void addObjects() {
    function(
        "java/lang/Object.getClass",
        Kind.REFERENCE,
        (thread, args) -> thread.heap.adopt(thread.heap.get(args[0]).type));
    function(
        "java/lang/reflect/Array.getLength",
        Kind.INT,
        (thread, args) -> thread.heap.get(args[0]).size);
    function(
        "java/lang/Class.isInstance",
        Kind.BOOLEAN,
        (thread, args) -> thread.memory.isInstance(args[1], type(thread, args[0])) ? 1 : 0);
    function(
        "java/lang/Class.cast",
        Kind.REFERENCE,
        (thread, args) -> {
          thread.memory.checkCast(args[1], type(thread, args[0]));
          return args[1];
        });
    action(
        "java/lang/reflect/Array.newArray",
        (thread, args) ->
            thread.memory.pushAllocated(
                thread.memory.allocateArray(type(thread, args[0]).arrayType(), (int) args[1])));
    action(
        "java/lang/ref/Reference.clear0",
        (thread, args) -> {
          int referent = Layout.of(Reference.class).field("referent").index();
          thread.memory.write(
              new Memory.Target(args[0], referent, Kind.REFERENCE), Mode.PLAIN, Ref.NULL);
        });
    function("java/lang/Throwable.fillInStackTrace()", Kind.REFERENCE, Intrinsics::noteException);
    function(
        "java/lang/NullPointerException.fillInStackTrace",
        Kind.REFERENCE,
        Intrinsics::noteException);
    function(
        "java/lang/NullPointerException.getMessage",
        Kind.REFERENCE,
        (thread, args) -> detailMessage(thread, args[0]));
    function(
        "java/lang/invoke/MethodHandles.lookup()",
        Kind.REFERENCE,
        (thread, args) -> thread.heap.adopt(Jvm.TRUSTED.in(thread.state.frame().code.owner)));
    action("dev/jumpq/explorer/Calls.begin", (thread, args) -> mark(thread, Op.Type.CALL, args[0]));
    action("dev/jumpq/explorer/Calls.end", (thread, args) -> mark(thread, Op.Type.RETURN, args[0]));
  }

  private static long detailMessage(Interpreter thread, long exception) {
    return thread.memory.peek(exception, Layout.of(Throwable.class).field("detailMessage"));
  }

  private static Class<?> type(Interpreter thread, long ref) {
    return (Class<?>) thread.heap.host(ref);
  }

  private static long noteException(Interpreter thread, long[] args) {
    Activation maker = thread.state.frame();
    while (maker.caller != null && maker.constructing == args[0]) {
      maker = maker.caller;
    }
    thread.state.raisedAt = maker.path();
    return args[0];
  }

  private static void mark(Interpreter thread, Op.Type type, long ref) {
    Instance object = ref == Ref.NULL ? null : thread.heap.get(ref);
    if (object != null && object.host == null) {
      thread.state.heap.pin(object);
    }
    thread.memory.pause(type, object == null ? Ref.NULL : object.ref(), "", Kind.VOID);
  }

  private static void addPrimitives() {
    function(PRIMITIVES + "slots", Kind.INT, (thread, args) -> thread.heap.get(args[0]).size);
    action(
        PRIMITIVES + "load",
        (thread, args) -> {
          Memory.Target target = slot(thread, args);
          Kind bits = target.kind() == Kind.REFERENCE ? Kind.REFERENCE : Kind.LONG;
          thread.memory.access(target, Memory.Action.read(Mode.PLAIN), 0, 0, Delivery.bits(bits));
        });
    action(
        PRIMITIVES + "store",
        (thread, args) -> {
          if (thread.heap.get(args[0]).type.isArray()) {
            thread.memory.checkStore(args[0], args[2]);
          }
          thread.memory.write(slot(thread, args), Mode.PLAIN, args[2]);
        });
    action(
        PRIMITIVES + "allocateLike",
        (thread, args) -> {
          Instance like = thread.heap.get(args[0]);
          Memory memory = thread.memory;
          memory.pushAllocated(
              like.type.isArray()
                  ? memory.allocateArray(like.type, like.size)
                  : memory.allocate(like.type));
        });
    action(
        PRIMITIVES + "freeze",
        (thread, args) -> thread.memory.freeze(args[0], thread.state.frame().path()));
    action(
        PRIMITIVES + "call",
        (thread, args) ->
            thread.invoke(
                Glue.reflective((Executable) thread.heap.host(args[0])), args[1], args[2]));
    function(PRIMITIVES + "accepts", Kind.INT, (thread, args) -> accepts(thread, args) ? 1 : 0);
  }

  private static Memory.Target slot(Interpreter thread, long[] args) {
    return new Memory.Target(
        args[0], (int) args[1], thread.heap.get(args[0]).kindOf((int) args[1]));
  }

  private static boolean accepts(Interpreter thread, long[] args) {
    Class<?> wanted = ((Executable) thread.heap.host(args[0])).getParameterTypes()[(int) args[1]];
    if (!wanted.isPrimitive()) {
      return args[2] == Ref.NULL || thread.memory.isInstance(args[2], wanted);
    } else if (args[2] == Ref.NULL) {
      return false;
    }
    Class<?> given = MethodType.methodType(thread.heap.get(args[2]).type).unwrap().returnType();
    List<Class<?>> widening =
        List.of(byte.class, short.class, int.class, long.class, float.class, double.class);
    return given == wanted
        || (widening.contains(given) && widening.indexOf(given) < widening.indexOf(wanted));
  }

  private static void addFences() {
    Map<String, Mode> fences =
        Map.of(
            "fullFence", Mode.VOLATILE,
            "acquireFence", Mode.ACQUIRE,
            "loadFence", Mode.ACQUIRE,
            "releaseFence", Mode.RELEASE,
            "storeFence", Mode.RELEASE,
            "loadLoadFence", Mode.LOAD_LOAD,
            "storeStoreFence", Mode.STORE_STORE);
    for (String owner :
        List.of("java/lang/invoke/VarHandle.", "sun/misc/Unsafe.", "jdk/internal/misc/Unsafe.")) {
      fences.forEach(
          (name, mode) -> action(owner + name, (thread, args) -> thread.memory.fence(mode)));
    }
  }
}
