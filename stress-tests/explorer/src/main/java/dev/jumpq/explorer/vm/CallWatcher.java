package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.Instructions;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds the calls that one thread of a test made, with their arguments and results. The search does
 * not keep them, so the thread's part of a counterexample is interpreted once more.
 */
public final class CallWatcher {

  /** A value as the interpreter holds it. {@link Names} spells it. */
  public static final class Value {
    public final long bits;
    final ValueType type;

    /** A string or box stays known only while something refers to it. */
    final @Nullable Instance kept;

    private Value(long bits, ValueType type, Heap heap) {
      kept = heap.madeValue(bits);
      this.bits = bits;
      this.type = type;
    }

    /** Whether it refers to an object. */
    public boolean isObject() {
      return type == ValueType.REFERENCE && bits != Ref.NULL;
    }
  }

  /** One call. Its start and end are the moments that {@link #resume} was given. */
  public static final class WatchedCall {
    public final Site site;
    public final int start;

    /** Later than any moment if the call hangs, or throws what nobody catches. */
    public int end = Integer.MAX_VALUE;

    public boolean threw;

    /** What it returned or threw. */
    public Value result;

    private final Code callee;
    private final int depth;
    private final List<Value> arguments = new ArrayList<>();

    private WatchedCall(Activation frame, Path caller, int start, Heap heap) {
      this.start = start;
      result = new Value(0, ValueType.VOID, heap);
      site = new Site(caller.frames(), Site.SiteType.OTHER, "", Mode.PLAIN);
      callee = frame.code;
      depth = frame.depth;
      int slot = 0;
      for (ValueType type : callee.parameters) {
        if (slot > 0 || callee.is(Opcodes.ACC_STATIC)) {
          arguments.add(new Value(frame.slots[slot], type, heap));
        }
        slot += type.slots();
      }
    }

    /** Such as {@code offer(1)}. */
    public String describe(Names names) {
      String name =
          callee.method.name.equals("<init>")
              ? "new " + callee.owner.getSimpleName()
              : callee.method.name;
      return arguments.stream()
          .map(names::value)
          .collect(Collectors.joining(", ", name + "(", ")"));
    }

    /** Whether it says something even if it touched no shared memory. */
    public boolean isTelling() {
      return threw || (callee.result != ValueType.VOID && !callee.inJdk());
    }
  }

  /** The calls across one boundary. They do not nest. */
  private final class Boundary {
    final List<WatchedCall> calls = new ArrayList<>();
    private @Nullable WatchedCall open;

    void observe(Activation frame, boolean crosses) {
      WatchedCall call = open;
      if (call != null && frame.depth < call.depth) {
        call.threw =
            frame.code.method.tryCatchBlocks.stream()
                .anyMatch(block -> frame.code.flow.indexOf(block.handler) == frame.pc);
        end(call);
        if (call.threw) {
          call.result = new Value(frame.slots[frame.top - 1], ValueType.REFERENCE, machine.heap);
        }
      } else if (call == null && crosses && frame.callPath != null) {
        open = new WatchedCall(frame, frame.callPath, now, machine.heap);
        calls.add(open);
      }
      call = open;
      if (call != null
          && frame.depth == call.depth
          && Instructions.isReturn(frame.code.instructions[frame.pc].getOpcode())) {
        ValueType type = frame.code.result;
        call.result =
            new Value(
                type == ValueType.VOID ? 0 : frame.slots[frame.top - type.slots()],
                type,
                machine.heap);
        end(call);
      }
    }

    private void end(WatchedCall call) {
      call.end = now;
      open = null;
    }
  }

  private final Machine machine;
  private final Boundary intoLibrary = new Boundary();
  private final Boundary outOfActor = new Boundary();
  private int now;

  /** Watches a thread from its start to its first pause. */
  public CallWatcher(Machine machine, int thread) {
    this.machine = machine;
    watching(new ThreadState(thread, machine.options)).run();
  }

  /** Watches the thread from a pause, whose operation returned this value, to the next one. */
  public void resume(Node node, long value, int moment) {
    now = moment;
    watching(new ThreadState(node.state)).resume(value);
  }

  /**
   * The calls from the test's jar or folder into another. If the code under test lies beside the
   * test or in the JDK there are none, and the calls that the actor itself makes stand in.
   */
  public List<WatchedCall> calls() {
    return intoLibrary.calls.isEmpty() ? outOfActor.calls : intoLibrary.calls;
  }

  private Runner watching(ThreadState state) {
    Runner runner = new Runner(machine, state);
    runner.observer =
        frame -> {
          if (!state.spells(machine.program)) {
            observe(frame);
          }
        };
    return runner;
  }

  private void observe(Activation frame) {
    boolean entersLibrary = false;
    boolean leavesActor = false;
    boolean named = !frame.code.is(Opcodes.ACC_SYNTHETIC) || frame.code.is(Opcodes.ACC_BRIDGE);
    if (frame.pc == 0 && !frame.code.hidden && named) {
      List<Frame> stack = frame.path().frames();
      Frame callee = stack.get(0);
      List<Frame> callers = stack.stream().skip(1).filter(each -> !each.inJdk()).toList();
      if (!callers.isEmpty() && !stack.get(1).inJdk() && !callee.wrapsPrimitive()) {
        entersLibrary =
            !callee.inJdk()
                && !machine.setUp.isFramework.test(callee.owner())
                && !callee.liesBeside(callers.get(callers.size() - 1));
        leavesActor = callers.size() == 1;
      }
    }
    intoLibrary.observe(frame, entersLibrary);
    outOfActor.observe(frame, leavesActor);
  }
}
