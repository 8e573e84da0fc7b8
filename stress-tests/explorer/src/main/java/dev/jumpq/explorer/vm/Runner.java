package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Site;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Takes one thread from one pause to the next. */
final class Runner {
  private static final int MOST_INSTRUCTIONS = 50_000_000;

  /** A thread that has run this long alone is checked for garbage and for an endless loop. */
  private static final int CHECK_INTERVAL = 1 << 16;

  private static final int LONGEST_IDLE_LOOP = 256;

  private final Machine machine;
  private final ThreadState state;
  final Interpreter interpreter;

  /** Hears of the frame before each instruction. */
  Consumer<Activation> observer = frame -> {};

  Runner(Machine machine, ThreadState state) {
    this.machine = machine;
    this.state = state;
    interpreter = new Interpreter(machine, state);
  }

  /** Completes the first pending operation with a value, and runs to the next one. */
  void resume(long value) {
    Op op = state.pending.remove(0);
    Instance read = machine.heap.madeValue(value);
    if (read != null) {
      state.keep(read);
    }
    if (op.type() == Op.Type.SPURIOUS && value == 1 && !state.pending.isEmpty()) {
      // The CAS that follows does not happen.
      state.pending.clear();
      state.heap.endOffer(false);
    } else if (op.type() == Op.Type.CAS) {
      state.heap.endOffer(op.writesAfter(value));
    }
    if (state.pending.isEmpty()) {
      guarded(() -> deliver(op, value));
      run();
    }
  }

  private void deliver(Op op, long value) {
    Delivery delivery = state.delivery;
    state.delivery = Delivery.NOTHING;
    if (op.type() == Op.Type.FAULT && value == 1) {
      String message = "injected by the explorer";
      throw new Raised(
          op.access().site.kind() == Site.SiteType.CALL
              ? new StackOverflowError(message)
              : new OutOfMemoryError(message));
    } else if (delivery.form() == Delivery.Form.AGAIN) {
      interpreter.again = op.type() == Op.Type.FAULT;
      return;
    } else if (delivery.form() == Delivery.Form.INTO) {
      state.frame().slots[delivery.chain()] = value;
      return;
    }
    boolean wrote = op.type().family == Op.Family.UPDATE && op.writesAfter(value);
    interpreter.memory.deliver(delivery, value, wrote);
    state.frame().pc++;
  }

  /** Runs until an operation is pending. */
  void run() {
    Runnable step = interpreter::step;
    for (int count = 1; state.pending.isEmpty(); count++) {
      if (state.frame == null) {
        nextEntry();
      } else if (count % CHECK_INTERVAL == 0) {
        checkProgress(count);
      } else {
        observer.accept(state.frame());
        guarded(step);
      }
    }
  }

  private void guarded(Runnable action) {
    try {
      try {
        action.run();
      } catch (Raised e) {
        interpreter.again = false;
        long exception = interpreter.memory.allocateCopy(e.thrown);
        StackTraces.record(interpreter, exception, state.frame().path());
        interpreter.unwind(exception);
      }
      interpreter.memory.announcePrivateWrites();
    } catch (Unsupported e) {
      unsupported(String.valueOf(e.getMessage()));
    }
  }

  private void unsupported(String what) {
    Path path = state.frame != null ? state.frame.path() : Objects.requireNonNull(state.raisedAt);
    interpreter.end(Op.Type.UNSUPPORTED, path, what);
  }

  private void nextEntry() {
    List<Program.Entry> entries = machine.program.threads().get(state.thread).entries();
    if (state.entry < entries.size()) {
      Program.Entry entry = entries.get(state.entry++);
      long[] arguments = entry.arguments().stream().mapToLong(machine.heap::adopt).toArray();
      interpreter.invoke(Glue.entry(entry.method()), arguments);
    } else {
      Object result =
          interpreter.returned == Ref.NULL ? "" : machine.heap.get(interpreter.returned).host;
      Path path = new Path(null, Glue.entry(entries.get(entries.size() - 1).method()), 0);
      interpreter.end(Op.Type.DONE, path, result instanceof String text ? text : "");
    }
  }

  @SuppressWarnings("ReferenceEquality") // The same activation, and not an equal one.
  private void checkProgress(int count) {
    if (count > MOST_INSTRUCTIONS || machine.outOfTime()) {
      unsupported("a run of " + count + " instructions that touch no shared memory");
      return;
    }
    if (state.heap.size() > LONGEST_IDLE_LOOP) {
      state.heap.collect(state.frame);
    }
    Activation frame = state.frame();
    int pc = frame.pc;
    long[] slots = frame.slots.clone();
    LocalHeap before = new LocalHeap(state.heap);
    state.heap.disown();
    for (int i = 0; i < LONGEST_IDLE_LOOP && state.pending.isEmpty() && state.frame != null; i++) {
      guarded(interpreter::step);
      if (state.frame == frame
          && frame.pc == pc
          && state.pending.isEmpty()
          && Arrays.equals(frame.slots, 0, frame.top, slots, 0, frame.top)
          && state.heap.equals(before)) {
        interpreter.end(Op.Type.STUCK, frame.path(), "");
      }
    }
  }
}
