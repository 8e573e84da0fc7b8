package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.action;
import static dev.jumpq.explorer.vm.Intrinsics.function;

import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.Mode;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Type;

/** The {@link Intrinsics} of threads, time and the choices that the JVM makes for a program. */
final class ThreadIntrinsics {
  private static final String PRIMITIVES = Type.getInternalName(ThreadPrimitives.class) + ".";
  private static final long FIRST_CLOCK_READING = 1_000_000_000_000_000L;

  private ThreadIntrinsics() {}

  static void addAll() {
    Intrinsics.addModels(ThreadModels.class);
    addThreads();
    action("java/util/concurrent/locks/LockSupport.setBlocker", (thread, args) -> {});
    action("java/util/concurrent/locks/LockSupport.setCurrentBlocker", (thread, args) -> {});
    function("java/lang/Object.hashCode", Kind.INT, ThreadIntrinsics::identityHash);
    function("java/lang/System.identityHashCode", Kind.INT, ThreadIntrinsics::identityHash);
    for (String name :
        List.of(
            "java/util/Random.next",
            "java/util/SplittableRandom.nextSeed",
            "java/util/concurrent/ThreadLocalRandom.nextSeed")) {
      Intrinsics.add(
          name,
          (thread, args) -> {
            thread.limit(Limit.Kind.HIDDEN_CHOICE, "a random number takes only one of its values");
            return false;
          });
    }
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

  private static long identityHash(Interpreter thread, long[] args) {
    if (args[0] == Ref.NULL) {
      return 0;
    }
    Instance object = thread.heap.get(args[0]);
    return object.thread == Instance.PREBUILT
        ? System.identityHashCode(object.host)
        : (((object.thread << 20) + object.serial + 1) * 0x9E3779B1) >>> 1;
  }
}
