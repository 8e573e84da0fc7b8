package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Mode;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Collections;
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
  private static final long FIRST_CLOCK_READING = 1_000_000_000_000_000L;

  /** By owner and name, followed by the parameter descriptors where overloads differ. */
  private static final Map<String, Intrinsic> TABLE = new HashMap<>();

  static {
    addModels();
    addObjects();
    addThreads();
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

  private static void action(String name, BiConsumer<Interpreter, long[]> body) {
    TABLE.put(
        name,
        (thread, arguments) -> {
          body.accept(thread, arguments);
          return true;
        });
  }

  private static void function(
      String name, Kind result, ToLongBiFunction<Interpreter, long[]> body) {
    action(
        name, (thread, args) -> thread.state.frame().push(body.applyAsLong(thread, args), result));
  }

  private static void addModels() {
    for (Method model : Models.class.getDeclaredMethods()) {
      Models.Replaces replaces = model.getAnnotation(Models.Replaces.class);
      for (String name : replaces == null ? new String[0] : replaces.value()) {
        action(name, (thread, args) -> thread.invoke(Methods.of(model), args));
      }
    }
    for (String name :
        List.of(
            "java/lang/Thread.onSpinWait",
            "java/lang/Thread.yield",
            "java/lang/System.gc",
            "java/lang/ref/Reference.reachabilityFence",
            "java/lang/Throwable.printStackTrace()",
            // Only monitoring tools read the blocker.
            "java/util/concurrent/locks/LockSupport.setBlocker",
            "java/util/concurrent/locks/LockSupport.setCurrentBlocker")) {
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
    for (String name :
        List.of(
            "java/util/Random.next",
            "java/util/SplittableRandom.nextSeed",
            "java/util/concurrent/ThreadLocalRandom.nextSeed")) {
      TABLE.put(
          name,
          (thread, args) -> {
            thread.machine.limits.add("a random number takes only one of its values");
            return false;
          });
    }
  }

  private static void addObjects() {
    function(
        "java/lang/Object.getClass",
        Kind.REFERENCE,
        (thread, args) -> thread.heap.adopt(thread.heap.get(args[0]).type));
    function("java/lang/Object.hashCode", Kind.INT, Intrinsics::identityHash);
    function("java/lang/System.identityHashCode", Kind.INT, Intrinsics::identityHash);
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

  private static long identityHash(Interpreter thread, long[] args) {
    if (args[0] == Ref.NULL) {
      return 0;
    }
    Instance object = thread.heap.get(args[0]);
    return object.thread == Instance.PREBUILT
        ? System.identityHashCode(object.host)
        : (((object.thread << 20) + object.serial + 1) * 0x9E3779B1) >>> 1;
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

  private static void addThreads() {
    for (String name : List.of("currentThread", "currentCarrierThread")) {
      function(
          "java/lang/Thread." + name,
          Kind.REFERENCE,
          (thread, args) -> threadAt(thread, thread.state.thread));
    }
    for (String name : List.of("start", "join", "isAlive", "getState")) {
      action(
          "java/lang/Thread." + name,
          (thread, args) -> {
            throw new Unsupported("Thread." + name);
          });
    }
    action(
        "java/lang/Thread.<init>",
        (thread, args) -> {
          throw new Unsupported("a new Thread");
        });
    action(
        "java/lang/System.nanoTime",
        (thread, args) -> {
          if (thread.state.clock == 0) {
            thread.state.clock = FIRST_CLOCK_READING;
            thread.state.frame().push(FIRST_CLOCK_READING, Kind.LONG);
          } else {
            thread.memory.pause(Op.Type.CLOCK, 2, "a long time passes", Kind.LONG);
          }
        });
  }

  private static long threadAt(Interpreter thread, int index) {
    return thread.heap.adopt(thread.machine.program.threads().get(index).thread());
  }

  private static void addPrimitives() {
    internal("get", Op.Type.READ, Delivery.value(Kind.LONG));
    internal("swap", Op.Type.SWAP, Delivery.value(Kind.LONG));
    internal("tryTake", Op.Type.CAS, Delivery.SUCCESS);
    internal("take", Op.Type.AWAIT, Delivery.NOTHING);
    action(
        PRIMITIVES + "spuriously",
        (thread, args) -> thread.memory.pause(Op.Type.SPURIOUS, 2, "wakes spuriously", Kind.INT));
    action(
        PRIMITIVES + "pick",
        (thread, args) -> thread.memory.pause(Op.Type.PICK, args[0], "", Kind.INT));
    function(
        PRIMITIVES + "threadIndex",
        Kind.INT,
        (thread, args) -> {
          if (thread.state.thread >= Long.SIZE) {
            throw new Unsupported("Object.wait among more than 64 actors");
          }
          return thread.state.thread;
        });
    function(
        PRIMITIVES + "thread", Kind.REFERENCE, (thread, args) -> threadAt(thread, (int) args[0]));
    action(
        PRIMITIVES + "passTime",
        (thread, args) -> thread.state.clock += thread.state.clock == 0 ? 0 : Math.max(0, args[0]));
    function(
        PRIMITIVES + "backingOff",
        Kind.INT,
        (thread, args) -> thread.state.frame().backingOff ? 1 : 0);
    function(
        PRIMITIVES + "holdCount",
        Kind.INT,
        (thread, args) ->
            Collections.frequency(thread.state.monitors, thread.heap.get(args[0]).id));
    action(PRIMITIVES + "enter", (thread, args) -> thread.memory.enter(args[0], (int) args[1]));
    action(PRIMITIVES + "exit", (thread, args) -> thread.memory.exit(args[0], (int) args[1]));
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

  private static void internal(String name, Op.Type type, Delivery delivery) {
    Memory.Action action = new Memory.Action(type, Mode.VOLATILE, Mode.VOLATILE, false);
    action(
        PRIMITIVES + name,
        (thread, args) ->
            thread.memory.access(
                Memory.internal(args[0], (int) args[1]),
                action,
                args.length > 2 ? args[2] : 0,
                1,
                delivery));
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
