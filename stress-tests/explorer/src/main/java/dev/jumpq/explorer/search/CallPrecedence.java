package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Op;

/**
 * Says whether a failed round orders calls. Such a round only adds to happens-before, which changes
 * no value. But a call that happens before another precedes it, so a history may be wrong only with
 * the round.
 */
final class CallPrecedence {
  private final Graph graph;

  // Scratch: what a thread would have acquired without a round, and what a fence would add.
  private final int[] known;
  private final int[] seen;

  CallPrecedence(Graph graph) {
    this.graph = graph;
    known = new int[graph.threads];
    seen = new int[graph.threads];
  }

  /** Whether a write of a round tells its readers of more calls than the write that it follows. */
  boolean passesOn(Event write) {
    Event overwritten = graph.events[graph.cell(write.location).order[write.position - 1]];
    return knowsMore(write.message, overwritten.message);
  }

  /**
   * Whether a thread knows of an ended call only through one of its rounds. The next round mostly
   * acquires as much, so it is worth asking again.
   */
  boolean restsOn(Event first, Event last, Event latest) {
    Event start = graph.events[first.previous];
    if (!knowsMore(last.before, start.before) && !knowsMore(last.unacquired, start.before)) {
      return false;
    }
    Event.copy(known, start.before);
    Event.copy(seen, start.unacquired);
    for (int index = last.index + 1; index <= latest.index; index++) {
      Event event = graph.events[index];
      if (event.thread == latest.thread && event.reads()) {
        graph.acquire(event, known, seen);
      } else if (event.thread == latest.thread && isAcquireFence(event)) {
        Event.join(known, seen);
      }
    }
    Event.join(seen, known);
    return knowsMore(last.before, known) || knowsMore(last.unacquired, seen);
  }

  /** Whether nothing but its own thread's later events can depend on what an event knows. */
  static boolean keepsToItself(Event event) {
    return event.callMark != event.index
        && event.releaseFence != event.index
        && !(event.writes
            && (event.node().mayPublish || event.node().op.writeAccess().mode.releases()));
  }

  private static boolean isAcquireFence(Event event) {
    return event.node().type == Op.Type.FENCE && event.node().mode.acquires();
  }

  private boolean knowsMore(int[] clock, int[] other) {
    for (int thread = 0; thread < graph.threads; thread++) {
      if (graph.events[clock[thread]].endedCalls > graph.events[other[thread]].endedCalls) {
        return true;
      }
    }
    return false;
  }
}
