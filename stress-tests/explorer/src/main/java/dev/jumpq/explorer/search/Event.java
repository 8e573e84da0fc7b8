package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Node;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of an execution. The graph reuses these objects, and refers to them by index. Index 0
 * stands for "none", and for every location's initial write.
 *
 * <p>A clock holds, for each thread, the index of its latest event in a set.
 */
final class Event {
  static final int NO_SOURCE = -1;

  final int index;
  int thread;
  int location;
  private @Nullable Node node;

  /** What the operation returned, and what it wrote. A choice keeps its option, negated, there. */
  long value;

  long written;

  /** The write that it reads from, or {@link #NO_SOURCE}. */
  int source;

  /** For a write, its place in the location's coherence order; the initial write has 0. */
  int position;

  boolean writes;

  /** A plain access, which can race and has no read-read coherence. */
  boolean plain;

  boolean sequential;

  /** Whether its location had a later write already when it was added. */
  boolean stale;

  /** Whether it reads a write that it leads to. Only a {@link Justification} makes it so. */
  boolean predicted;

  /** Whether it is a write that a read which leads to it might see, by {@link LoadBuffering}. */
  boolean mayBeSeenEarly;

  /** Its thread's failed rounds that are kept for now, since they may order calls. */
  CallPrecedence.@Nullable Spared spared;

  /** Whether leaving it out could change what any thread sees. */
  boolean effect;

  /** The previous event of its thread, and the previous one added at its location. */
  int previous;

  int previousAtLocation;

  /** The events at its location up to this index happen before it and are among its causes. */
  int orderedUpTo;

  /** Its thread's latest release fence, itself included. */
  int releaseFence;

  /** Its thread's latest fence or acquiring read, itself included. */
  int barrier;

  /** Its thread's latest beginning or end of a call, and how many calls that thread has ended. */
  int callMark;

  int endedCalls;

  /** Its thread's latest event that reads the clock or lets time pass, itself included. */
  int moment;

  /** Whether it is a volatile write that an older event turns out to synchronize with. */
  boolean synchronizesLate;

  /** For an event that settles a time: what that fixed, which would be slow to work out again. */
  List<ClockConstraints.Constraint> settled = List.of();

  /** What happens before it, itself included. */
  final int[] before;

  /** What it depends on through program order and reads-from, itself included. */
  final int[] causes;

  /** What its thread's next acquire fence gains. */
  final int[] unacquired;

  /** For a write, what a reader gains by acquiring it. */
  final int[] message;

  Event(int index, int threads) {
    this.index = index;
    before = new int[threads];
    causes = new int[threads];
    unacquired = new int[threads];
    message = new int[threads];
  }

  /** The thread, paused before this event. */
  Node node() {
    return Objects.requireNonNull(node);
  }

  @SuppressWarnings("ReferenceEquality") // Only spares a store.
  void setNode(Node paused) {
    // Storing a reference costs a write barrier, and most events repeat their last use.
    if (node != paused) {
      node = paused;
    }
  }

  boolean reads() {
    return source != NO_SOURCE;
  }

  /** Whether every earlier event at its location is known to be ordered so. */
  boolean followsAll() {
    return orderedUpTo == previousAtLocation;
  }

  boolean happensBefore(Event other) {
    return other.before[thread] >= index;
  }

  static boolean includes(int[] clock, int[] other) {
    for (int thread = 0; thread < clock.length; thread++) {
      if (clock[thread] < other[thread]) {
        return false;
      }
    }
    return true;
  }

  /** On arrays this short a loop is faster than {@link System#arraycopy}. */
  static void copy(int[] clock, int[] other) {
    for (int thread = 0; thread < clock.length; thread++) {
      clock[thread] = other[thread];
    }
  }

  static void join(int[] clock, int[] other) {
    for (int thread = 0; thread < clock.length; thread++) {
      clock[thread] = Math.max(clock[thread], other[thread]);
    }
  }

  static void meet(int[] clock, int[] other) {
    for (int thread = 0; thread < clock.length; thread++) {
      clock[thread] = Math.min(clock[thread], other[thread]);
    }
  }
}
