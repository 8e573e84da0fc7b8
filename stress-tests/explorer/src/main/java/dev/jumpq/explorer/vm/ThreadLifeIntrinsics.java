package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.action;
import static dev.jumpq.explorer.vm.Intrinsics.condition;
import static dev.jumpq.explorer.vm.Intrinsics.function;

import dev.jumpq.explorer.model.Mode;
import java.util.List;
import org.objectweb.asm.Type;

/** The {@link Intrinsics} that make threads, and those that {@link ThreadLifeModels} needs. */
final class ThreadLifeIntrinsics {
  private static final String PRIMITIVES = Type.getInternalName(ThreadPrimitives.class) + ".";
  private static final String THREAD = "java/lang/Thread.";

  /** Each thread numbers those that it makes from its own multiple of this. */
  private static final int NUMBERS_PER_THREAD = 100;

  private ThreadLifeIntrinsics() {}

  static void addAll() {
    Intrinsics.addModels(ThreadLifeModels.class);
    for (String name : List.of("currentThread", "currentCarrierThread")) {
      function(THREAD + name, ValueType.REFERENCE, (thread, args) -> current(thread));
    }
    addConstruction();
    addStarts();
    addEnds();
  }

  private static long current(Interpreter thread) {
    return thread.state.self != Ref.NULL
        ? thread.state.self
        : thread.heap.adopt(thread.machine.program.threads().get(thread.state.thread).thread());
  }

  /** The JDK's constructors run as they are, but for counters and registries of the whole JVM. */
  private static void addConstruction() {
    for (String name : List.of(THREAD + "nextThreadNum", "java/lang/Thread$ThreadNumbering.next")) {
      function(
          name,
          ValueType.INT,
          (thread, args) -> NUMBERS_PER_THREAD * (long) thread.state.thread + thread.state.names++);
    }
    for (String name :
        List.of(THREAD + "nextThreadID", "java/lang/Thread$ThreadIdentifiers.next")) {
      function(
          name,
          ValueType.LONG,
          (thread, args) ->
              thread.machine.setUp.threadId(
                  (thread.state.thread + 1L) << Short.SIZE | thread.state.draws++));
    }
    Intrinsics.ignore(
        THREAD + "setPriority0",
        THREAD + "setNativeName",
        THREAD + "ensureMaterializedForStackWalk",
        "java/security/AccessController.ensureMaterializedForStackWalk",
        "java/lang/ThreadGroup.addUnstarted",
        "jdk/internal/vm/ThreadContainers.deregisterContainer");
    for (String name :
        List.of(
            THREAD + "scopedValueBindings",
            "java/security/AccessController.getContext",
            "jdk/internal/vm/ThreadContainers.registerContainer")) {
      function(name, ValueType.REFERENCE, (thread, args) -> Ref.NULL);
    }
    // The JDK then gives each virtual thread a carrier of its own.
    condition("jdk/internal/vm/ContinuationSupport.isSupported", (thread, args) -> false);
  }

  private static void addStarts() {
    function(
        PRIMITIVES + "claimSlot",
        ValueType.REFERENCE,
        (thread, args) -> {
          if (isRehearsal(thread)) {
            throw new Unsupported("Thread.start");
          }
          String name = (String) thread.heap.host(args[0]);
          return thread.heap.adopt(slots(thread).claim(thread, name));
        });
    action(
        PRIMITIVES + "tell",
        (thread, args) ->
            thread.invoke(
                Methods.of(thread.heap.get(args[0]).type)
                    .resolve((String) thread.heap.host(args[1]), "(Ljava/lang/Thread;)V"),
                args[0],
                args[2]));
    action(
        PRIMITIVES + "become",
        (thread, args) -> {
          thread.state.self = thread.heap.get(args[0]).ref();
          thread.state.daemon = args[1] != 0;
          seed(thread);
        });
    function(
        PRIMITIVES + "holderOf",
        ValueType.REFERENCE,
        (thread, args) -> {
          Program program = thread.machine.program;
          int slot = (int) args[0] - program.lastDeclared() - 1;
          return thread.heap.adopt(
              slot < 0
                  ? program.threads().get((int) args[0]).thread()
                  : slots(thread).slots.get(slot));
        });
    condition(
        PRIMITIVES + "startedEarlier",
        (thread, args) -> isDeclared(thread, args[0]) || endedEarlier(thread, args[0]));
  }

  /** Gives a started thread the random generator of its slot. */
  private static void seed(Interpreter thread) {
    Thread standIn = thread.machine.program.threads().get(thread.state.thread).thread();
    Instance seeded = thread.heap.get(thread.heap.adopt(standIn));
    for (String name : SetUp.GENERATOR_FIELDS) {
      ClassLayout.Slot field = ClassLayout.of(Thread.class).field(name);
      thread.memory.write(
          new Memory.Target(thread.state.self, field.index(), field.kind()),
          Mode.PLAIN,
          thread.heap.read(seeded, field.index(), field.kind()));
    }
  }

  private static void addEnds() {
    condition(
        PRIMITIVES + "endedEarlier",
        (thread, args) -> {
          if (isDeclared(thread, args[0]) && !isRehearsal(thread)) {
            thread.machine.refine(Refinement.ENDS);
          }
          return endedEarlier(thread, args[0]);
        });
    condition(
        PRIMITIVES + "joinsByMonitor",
        (thread, args) -> thread.machine.setUp.has(Refinement.MONITOR_JOINS));
    condition(
        PRIMITIVES + "interruptsJoins",
        (thread, args) -> thread.machine.setUp.has(Refinement.INTERRUPTED_JOINS));
    action(
        PRIMITIVES + "noteJoin",
        (thread, args) -> slots(thread).noteJoin(thread.machine, thread.heap.get(current(thread))));
    action(
        PRIMITIVES + "noteInterrupt",
        (thread, args) -> slots(thread).noteInterrupt(thread.machine, thread.heap.get(args[0])));
    action(
        PRIMITIVES + "noteWaitOnThread",
        (thread, args) -> thread.machine.refine(Refinement.MONITOR_JOINS));
    action(
        PRIMITIVES + "stateOfLiveThread",
        (thread, args) -> {
          throw new Unsupported("Thread.getState of another thread that is alive");
        });
  }

  private static ThreadSlots slots(Interpreter thread) {
    return thread.machine.setUp.threadSlots;
  }

  /** Only a {@link Rehearsal} stands for a thread that really runs. */
  private static boolean isRehearsal(Interpreter thread) {
    return thread.machine.program.threads().get(0).thread().isAlive();
  }

  private static boolean isDeclared(Interpreter thread, long ref) {
    Object host = thread.heap.get(ref).host;
    return thread.machine.program.threads().stream().anyMatch(body -> body.thread().equals(host));
  }

  private static boolean endedEarlier(Interpreter thread, long ref) {
    return thread.heap.get(ref).host instanceof Thread real
        && real.getState() == Thread.State.TERMINATED;
  }
}
