package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that decides what a thread does next. Never changed once it belongs to a {@link Node}. */
final class ThreadState {
  /** A loop mostly meets the same few values in each round. */
  private static final int LATEST_KEPT = 16;

  // Measured by histograms of the heap: a small state with its node, and a named string or box.
  private static final int STATE_BYTES = 800;
  private static final int VALUE_BYTES = 300;

  private record Kept(Instance value, @Nullable Kept earlier) {}

  final int thread;

  /** Which of the thread's entry methods is running. */
  int entry;

  /** Null before the first entry and after the last. */
  @Nullable Activation frame;

  final LocalHeap heap;

  /** The operations that the instruction under way still has to do. */
  final List<Op> pending;

  /** What to do with the result of the last of them. */
  Delivery delivery = Delivery.NOTHING;

  /** The ids of the monitors held, once for each entry. */
  final List<Integer> monitors;

  /** The serials of its clock readings that other threads may have, and so are never used again. */
  private final BitSet pinnedReadings;

  /** How many random seeds and thread ids it has drawn. */
  int draws;

  /** In a slot, the thread that runs there. */
  long self;

  boolean daemon;

  /** Whether it only puts the exception that ends it into words. */
  boolean failing;

  /** How many threads it has started, and how many default names it has given. */
  int starts;

  int names;

  final boolean forgetsBackOff;

  /** Where the latest exception was made. */
  @Nullable Path raisedAt;

  /**
   * The {@link MadeValues} that it has met, and so all that it may hold. No part of its identity.
   */
  private @Nullable Kept kept;

  private long newlyKeptBytes;

  ThreadState(int thread, Options options) {
    forgetsBackOff = options.uses(Reduction.BACK_OFF_COUNTERS);
    pinnedReadings = new BitSet();
    this.thread = thread;
    heap = new LocalHeap(options.uses(Reduction.PRIVATE_OBJECTS));
    pending = new ArrayList<>(1);
    monitors = new ArrayList<>(0);
  }

  ThreadState(ThreadState original) {
    thread = original.thread;
    entry = original.entry;
    frame = original.frame == null ? null : original.frame.writable();
    heap = new LocalHeap(original.heap);
    pending = new ArrayList<>(original.pending);
    delivery = original.delivery;
    monitors = new ArrayList<>(original.monitors);
    pinnedReadings = (BitSet) original.pinnedReadings.clone();
    draws = original.draws;
    self = original.self;
    daemon = original.daemon;
    failing = original.failing;
    starts = original.starts;
    names = original.names;
    forgetsBackOff = original.forgetsBackOff;
    raisedAt = original.raisedAt;
    kept = original.kept;
  }

  Activation frame() {
    return Objects.requireNonNull(frame);
  }

  /** Puts the state in its canonical form. */
  void seal() {
    if (frame != null) {
      frame.seal(forgetsBackOff);
    }
    heap.collect(frame);
    if (pending.get(0).type().family == Op.Family.END) {
      kept = null;
      newlyKeptBytes = 0;
    }
  }

  /** Keeps a string or box known for as long as this state, or one that follows it, is in use. */
  void keep(Instance value) {
    Kept each = kept;
    for (int count = 0; each != null && count < LATEST_KEPT; count++, each = each.earlier) {
      if (each.value.equals(value)) {
        return;
      }
    }
    kept = new Kept(value, kept);
    newlyKeptBytes += VALUE_BYTES + (value.host instanceof String text ? text.length() : 0);
  }

  int ownBytes() {
    return (int) Math.min(Integer.MAX_VALUE, STATE_BYTES + newlyKeptBytes + heap.ownBytes());
  }

  /** Whether it is a daemon, or a pool's worker that looks for its next task. */
  boolean isBackground() {
    for (Activation each = frame; each != null; each = each.caller) {
      if (each.code.owner == ThreadPoolExecutor.class && each.code.method.name.equals("getTask")) {
        return true;
      }
    }
    return daemon;
  }

  /** Whether it only puts a test's result or failure into words. */
  boolean spells(Program program) {
    return failing || program.threads().get(thread).entries().get(entry - 1).spells();
  }

  boolean inLoop() {
    for (Activation each = frame; each != null; each = each.caller) {
      if (each.code.flow.inLoop(each.pc)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a loop under way has a timed park that the explorer leaves out. */
  boolean parksUnseen() {
    for (Activation each = frame; each != null && forgetsBackOff; each = each.caller) {
      if (each.code.flow.inLoop(each.pc) && each.code.liveness().ignoresPark) {
        return true;
      }
    }
    return false;
  }

  /** A sealed copy with each value passed through a function, in an order that its shape sets. */
  ThreadState map(LongUnaryOperator function) {
    ThreadState copy = new ThreadState(this);
    copy.frame = frame().map(function);
    copy.heap.replaceAll(function);
    copy.seal();
    return copy;
  }

  void pinReadings(long value, Symbols symbols) {
    addReadings(value, symbols, pinnedReadings);
  }

  /** The serials of its own clock readings that it, or another thread, may yet use. */
  BitSet readingsInUse(Symbols symbols) {
    BitSet serials = (BitSet) pinnedReadings.clone();
    for (Activation each = frame; each != null; each = each.caller) {
      BitSet live = each.code.liveness().at(each.pc, forgetsBackOff);
      for (int slot = 0; slot < each.top; slot++) {
        if (slot >= each.code.maxLocals || live.get(slot)) {
          addReadings(each.slots[slot], symbols, serials);
        }
      }
    }
    heap.forEachValue(value -> addReadings(value, symbols, serials));
    pending.forEach(op -> addReadings(op.operand(), symbols, serials));
    return serials;
  }

  private void addReadings(long value, Symbols symbols, BitSet serials) {
    if (Symbols.is(value)) {
      symbols.forEachReading(
          value,
          reading -> {
            if (reading.thread() == thread) {
              serials.set(reading.serial());
            }
          });
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ThreadState that
        && thread == that.thread
        && entry == that.entry
        && draws == that.draws
        && self == that.self
        && daemon == that.daemon
        && failing == that.failing
        && starts == that.starts
        && names == that.names
        && pinnedReadings.equals(that.pinnedReadings)
        && Objects.equals(frame, that.frame)
        && pending.equals(that.pending)
        && delivery.equals(that.delivery)
        && monitors.equals(that.monitors)
        && heap.equals(that.heap)
        && Objects.equals(raisedAt, that.raisedAt);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        thread, frame, pending.size(), pending.isEmpty() ? null : pending.get(0), heap);
  }
}
