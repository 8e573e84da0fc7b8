package dev.jumpq.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that decides what a thread does next. Never changed once it belongs to a {@link Node}. */
final class ThreadState {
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

  /** Nanoseconds; 0 until the thread first asks the time. */
  long clock;

  /** Where the latest exception was made. */
  @Nullable Path raisedAt;

  ThreadState(int thread) {
    this.thread = thread;
    heap = new LocalHeap();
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
    clock = original.clock;
    raisedAt = original.raisedAt;
  }

  Activation frame() {
    return Objects.requireNonNull(frame);
  }

  /** Puts the state in its canonical form. */
  void seal() {
    if (frame != null) {
      frame.seal();
    }
    heap.collect(frame);
  }

  boolean inLoop() {
    for (Activation each = frame; each != null; each = each.caller) {
      if (each.code.inLoop(each.pc)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a loop under way has a timed park that the explorer leaves out. */
  boolean parksUnseen() {
    for (Activation each = frame; each != null; each = each.caller) {
      if (each.code.inLoop(each.pc) && each.code.liveness().ignoresPark) {
        return true;
      }
    }
    return false;
  }

  /** A sealed state's copy that equals every state that it {@link #resembles}. */
  ThreadState timeless() {
    ThreadState copy = new ThreadState(this);
    copy.frame = frame;
    copy.clock = Long.signum(clock);
    return copy;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ThreadState that && clock == that.clock && resembles(that);
  }

  /** Whether the states differ at most in how much time has passed. */
  boolean resembles(ThreadState that) {
    return thread == that.thread
        && entry == that.entry
        && (clock == 0) == (that.clock == 0)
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
