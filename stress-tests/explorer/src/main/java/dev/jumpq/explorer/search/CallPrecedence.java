package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the failed rounds that order calls. Such a round only adds to happens-before, which changes
 * no value. But a call that happens before another precedes it, so a history may be wrong only with
 * the round.
 *
 * <p>A round that writes has ended a segment, so it is kept or dropped at once. One that only reads
 * is <em>spared</em> for now: it is dropped after all if its thread learns as much again, or ends,
 * before it has told anyone.
 */
final class CallPrecedence {
  /** The events of a spared round, and the thread's earlier ones that may yet be dropped. */
  record Spared(int first, int last, @Nullable Spared earlier) {}

  private final Graph graph;
  private final Machine machine;

  // Scratch: what a thread would have acquired without a round, and what a fence would add.
  private final int[] known;
  private final int[] seen;

  CallPrecedence(Graph graph, Machine machine) {
    this.graph = graph;
    this.machine = machine;
    known = new int[graph.threads];
    seen = new int[graph.threads];
  }

  /** Whether a round that has just ended has shared writes, and orders calls. */
  boolean needsWrites(Event first, Event latest) {
    boolean writes = false;
    for (Event event = latest; event.index >= first.index; event = graph.events[event.previous]) {
      if (event.writes && event.node().mayPublish) {
        writes = true;
        if (passesOn(event)) {
          return true;
        }
      }
    }
    return writes && restsOn(first, latest, latest);
  }

  /** Spares a failed round if the order of calls rests on it, and says whether it does. */
  boolean spares(int first, int last, Event latest) {
    boolean needed = restsOn(graph.events[first], graph.events[last], latest);
    if (needed) {
      latest.spared = new Spared(first, last, latest.spared);
    }
    return needed;
  }

  /** A spared round that can order no call after all, now that its thread has come to a node. */
  @Nullable Spared outdone(Event latest, Node next) {
    Event previous = graph.events[latest.previous];
    if (previous.spared == null || !keepsToItself(previous)) {
      return null;
    }
    boolean endsSilently = next.family == Op.Family.END && keepsToItself(latest);
    for (Spared each = previous.spared; each != null; each = each.earlier) {
      if (endsSilently || !restsOn(graph.events[each.first], graph.events[each.last], latest)) {
        return each;
      }
    }
    latest.spared = previous.spared;
    return null;
  }

  /** Whether a write of a round tells its readers of more calls than the write that it follows. */
  private boolean passesOn(Event write) {
    Event overwritten = graph.events[graph.cell(write.location).order[write.position - 1]];
    return knowsMore(write.message, overwritten.message);
  }

  /**
   * Whether a thread knows of an ended call only through one of its rounds. The next round mostly
   * acquires as much, so it is worth asking again.
   */
  private boolean restsOn(Event first, Event last, Event latest) {
    Event start = graph.events[first.previous];
    boolean leavesToFence =
        knowsMore(last.unacquired, start.before) && machine.mayFence(last.thread);
    if (!leavesToFence && !knowsMore(last.before, start.before)) {
      return false;
    }
    Event.copy(known, start.before);
    Event.copy(seen, start.unacquired);
    for (int index = last.index + 1; index <= latest.index; index++) {
      Event event = graph.events[index];
      if (event.thread == latest.thread && event.reads()) {
        graph.acquire(event, known, seen);
      } else if (event.thread == latest.thread && event.node().op.isAcquireFence()) {
        Event.join(known, seen);
      }
    }
    Event.join(seen, known);
    return knowsMore(last.before, known) || (leavesToFence && knowsMore(last.unacquired, seen));
  }

  /** Whether nothing but its own thread's later events can depend on what an event knows. */
  private static boolean keepsToItself(Event event) {
    return event.node().type != Op.Type.CALL
        && event.releaseFence != event.index
        && !(event.writes
            && (event.node().mayPublish || event.node().op.writeAccess().mode.releases()));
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
