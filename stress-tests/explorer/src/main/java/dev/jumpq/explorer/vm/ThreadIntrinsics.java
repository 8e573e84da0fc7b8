package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.action;
import static dev.jumpq.explorer.vm.Intrinsics.function;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Mode;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The {@link Intrinsics} of threads, time and the choices that the JVM makes for a program. */
final class ThreadIntrinsics {
  private static final String PRIMITIVES = Type.getInternalName(ThreadPrimitives.class) + ".";

  private ThreadIntrinsics() {}

  static void addAll() {
    Intrinsics.addModels(ThreadModels.class);
    ThreadLifeIntrinsics.addAll();
    ThreadPools.addAll();
    StackTraces.addAll();
    addBlockers();
    addClock();
    addDraws();
    addPrimitives();
  }

  private static void addBlockers() {
    String owner = "java/util/concurrent/locks/LockSupport.";
    for (String name : List.of("setBlocker", "setCurrentBlocker")) {
      Intrinsics.add(
          owner + name, (thread, args) -> !thread.machine.setUp.has(Refinement.BLOCKERS));
    }
    Intrinsics.add(
        owner + "getBlocker",
        (thread, args) -> {
          thread.machine.refine(Refinement.BLOCKERS);
          return false;
        });
  }

  private static void addClock() {
    action("java/lang/System.nanoTime", (thread, args) -> readClock(thread, 1));
    action(
        "java/lang/System.currentTimeMillis",
        (thread, args) -> readClock(thread, Symbols.NANOS_PER_MILLI));
    action(
        PRIMITIVES + "passTime",
        (thread, args) ->
            thread.memory.pause(Op.Type.ELAPSE, args[0], "its time-out runs out", ValueType.VOID));
    function(
        PRIMITIVES + "lengthOf",
        ValueType.LONG,
        (thread, args) -> thread.heap.symbols.evaluate(args[0], reading -> 0));
  }

  private static void readClock(Interpreter thread, long unit) {
    Symbols symbols = thread.heap.symbols;
    Symbols.Reading earlier = readingOfTimeLeft(thread.state.frame(), symbols);
    if (earlier != null && earlier.unit() == unit) {
      thread.limit(Limit.Cause.TIME, "a wait for the time that was left kept the first deadline");
      thread.state.frame().push(symbols.reading(earlier), ValueType.LONG);
      return;
    }
    int serial = thread.state.readingsInUse(symbols).nextClearBit(0);
    thread
        .state
        .frame()
        .push(
            symbols.reading(new Symbols.Reading(thread.state.thread, serial, unit)),
            ValueType.LONG);
    thread.memory.pause(Op.Type.CLOCK, serial, "", ValueType.VOID);
  }

  /**
   * In {@code deadline = nanoTime() + left}, the reading at which that much was left. Taking it for
   * the new one gives the first deadline again, which the search can compare with the clock.
   */
  private static Symbols.@Nullable Reading readingOfTimeLeft(Activation frame, Symbols symbols) {
    AbstractInsnNode[] code = frame.code.instructions;
    return code[frame.pc + 1] instanceof VarInsnNode load
            && load.getOpcode() == Opcodes.LLOAD
            && code[frame.pc + 2].getOpcode() == Opcodes.LADD
            && symbols.isTimeLeft(frame.slots[load.var])
        ? Objects.requireNonNull(symbols.interval(frame.slots[load.var])).minus()
        : null;
  }

  private static void addDraws() {
    action("java/lang/Object.hashCode", ThreadIntrinsics::identityHash);
    action("java/lang/System.identityHashCode", ThreadIntrinsics::identityHash);
    for (Class<?> generator : List.of(Random.class, SplittableRandom.class)) {
      action(
          Type.getInternalName(generator) + ".<init>()",
          (thread, args) -> {
            long seed = thread.machine.setUp.draw(thread.state.thread, -1, thread.state.draws++);
            thread.invoke(
                Methods.of(generator).resolve("<init>", "(J)V"),
                args[0],
                thread.heap.symbols.drawn(seed, SetUp.RANDOM));
          });
    }
  }

  private static void addPrimitives() {
    internal("get", Op.Type.READ, Delivery.value(ValueType.LONG));
    internal("raise", Op.Type.WRITE, Delivery.NOTHING);
    internal("swap", Op.Type.SWAP, Delivery.value(ValueType.LONG));
    internal("tryTake", Op.Type.CAS, Delivery.SUCCESS);
    internal("take", Op.Type.AWAIT, Delivery.SUCCESS);
    action(
        PRIMITIVES + "spuriously",
        (thread, args) -> thread.memory.pauseForSpuriousReturn("wakes spuriously"));
    action(
        PRIMITIVES + "pick",
        (thread, args) -> thread.memory.pause(Op.Type.PICK, args[0], "", ValueType.INT));
    function(
        PRIMITIVES + "threadIndex",
        ValueType.INT,
        (thread, args) -> {
          if (thread.state.thread >= Integer.SIZE - 1) {
            throw new Unsupported("Object.wait among more than 31 threads");
          }
          return thread.state.thread;
        });
    Intrinsics.condition(
        PRIMITIVES + "backingOff",
        (thread, args) -> thread.state.forgetsBackOff && thread.state.frame().inBackOff());
    function(
        PRIMITIVES + "holdCount",
        ValueType.INT,
        (thread, args) ->
            Collections.frequency(thread.state.monitors, thread.heap.get(args[0]).id));
    action(PRIMITIVES + "enter", (thread, args) -> thread.memory.enter(args[0], (int) args[1]));
    action(PRIMITIVES + "exit", (thread, args) -> thread.memory.exit(args[0], (int) args[1]));
  }

  private static void internal(String name, Op.Type type, Delivery delivery) {
    action(
        PRIMITIVES + name,
        (thread, args) ->
            thread.memory.access(
                Memory.internal(args[0], (int) args[1]),
                ordering(thread, type, (int) args[1]),
                args.length > 2 ? args[2] : 0,
                1,
                delivery));
  }

  /**
   * The interrupt status is a volatile variable, and so are the facts that a thread has started and
   * ended. A start and an end publish. A permit orders only volatile accesses, as {@code
   * LockSupport} says, but HotSpot's also publishes. The JDK and the stronger models rely on that.
   */
  private static Memory.Action ordering(Interpreter thread, Op.Type type, int slot) {
    if (slot == ThreadPrimitives.INTERRUPTED
        || slot == ThreadPrimitives.STARTED
        || slot == ThreadPrimitives.ENDED) {
      return new Memory.Action(type, Mode.VOLATILE, Mode.VOLATILE, false);
    } else if ((slot == ThreadPrimitives.START || slot == ThreadPrimitives.JOIN)
        && type != Op.Type.SWAP) {
      return type == Op.Type.WRITE
          ? Memory.Action.write(Mode.RELEASE)
          : new Memory.Action(type, Mode.ACQUIRE, Mode.OPAQUE, false);
    }
    boolean publishes =
        slot == ThreadPrimitives.PERMIT
            && (thread.machine.options.model() != MemoryModel.JAVA
                || thread.state.frame().isCalledByJdk());
    boolean gives = type == Op.Type.SWAP;
    return new Memory.Action(
        type,
        publishes && !gives ? Mode.ACQUIRE : Mode.OPAQUE,
        publishes && gives ? Mode.RELEASE : Mode.OPAQUE,
        false);
  }

  /** A real object keeps its real hash, since real tables are laid out by it. */
  private static void identityHash(Interpreter thread, long[] args) {
    Symbols symbols = thread.heap.symbols;
    Instance object = args[0] == Ref.NULL ? null : thread.heap.get(args[0]);
    if (object == null || ThreadPools.isWorker(object)) {
      thread.state.frame().push(0);
    } else if (object.thread == Instance.PREBUILT) {
      thread
          .state
          .frame()
          .push(symbols.drawn(System.identityHashCode(object.host), SetUp.IDENTITY_HASH));
    } else {
      long hash =
          thread.machine.setUp.draw(object.thread, -2, object.serial) >>> (Integer.SIZE + 1);
      thread.memory.pause(
          Op.Type.DRAW, symbols.drawn(hash, SetUp.IDENTITY_HASH), "", ValueType.INT);
    }
  }
}
