package dev.jumpq.explorer.search;

import dev.jumpq.explorer.Exploration.BlindSpot;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Recognises a thread that goes round in circles. A <em>round</em> is the thread's events from some
 * start to its latest.
 */
final class Loops {
  private static final int MOST_VISITS = 256;
  private static final int BUCKETS = 1 << 10;

  /** What a thread's latest events amount to. */
  enum Finding {
    PROGRESS,
    /** A round with no effect has led back to the same state. Leaving it out loses nothing. */
    IDLE,
    /** Two equal rounds with effects. More of them are not explored. */
    PERIODIC,
    /** The same state again and again, by rounds that differ. */
    TOO_LONG
  }

  private final Graph graph;
  private final Machine machine;
  private final Observations seen;

  /** How many events in the graph may have a given operation, or a given node. */
  private final int[] operations = new int[BUCKETS];

  private final int[] nodes = new int[BUCKETS];

  /** Set by {@link #examine}: the round's first event. */
  int start;

  /** Set by {@link #examine}: where the thread goes on, which a long countdown moves ahead. */
  Node resumeAt;

  Loops(Graph graph, Machine machine, Observations seen, Node any) {
    this.graph = graph;
    this.machine = machine;
    this.seen = seen;
    resumeAt = any;
  }

  void count(Node node, int change) {
    operations[operationBucket(node)] += change;
    nodes[node.hashCode() & (BUCKETS - 1)] += change;
  }

  private static int operationBucket(Node node) {
    return node.opHash & (BUCKETS - 1);
  }

  boolean mayRepeat(Node next) {
    return operations[operationBucket(next)] > 0;
  }

  Finding examine(int thread, Node next) {
    resumeAt = next;
    Event latest = graph.lastOf(thread);
    for (Event event = latest; event.index != 0 && !event.effect; event = earlier(event)) {
      if (event.node().equals(next) && keepsItsMonitors(event, latest)) {
        start = event.index;
        return Finding.IDLE;
      }
    }
    if (operations[operationBucket(next)] < 2) {
      return Finding.PROGRESS;
    } else if (skipsToNoEnd(latest, next)) {
      return Finding.IDLE;
    }
    return nodes[next.hashCode() & (BUCKETS - 1)] < 2
        ? Finding.PROGRESS
        : withEffects(latest, next);
  }

  private Event earlier(Event event) {
    return graph.events[event.previous];
  }

  /** A round that lets go of a monitor held at its start gives others a turn, and so matters. */
  private boolean keepsItsMonitors(Event first, Event latest) {
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      if (event.node().type == Op.Type.UNLOCK
          && graph.cell(event.location).order[event.position - 1] < first.index) {
        return false;
      }
    }
    return true;
  }

  /** Handles rounds with no effect that differ only in the thread's own state, such as a count. */
  private boolean skipsToNoEnd(Event latest, Node next) {
    for (Event event = latest; event.index != 0 && !event.effect; event = earlier(event)) {
      if (event.node().opHash == next.opHash
          && event.node().op.equals(next.op)
          && repeats(event, latest, false)
          && keepsItsMonitors(event, latest)) {
        List<Machine.Move> moves = new ArrayList<>();
        for (Event each = latest; each.index >= event.index; each = earlier(each)) {
          moves.add(new Machine.Move(each.node().op, each.value));
        }
        Collections.reverse(moves);
        Machine.Skip skip = machine.skip(next, moves);
        if (skip.endless() || !skip.node().equals(next)) {
          seen.limit(
              "a loop that counts its rounds was explored only near its start and end", next);
        }
        start = event.index;
        resumeAt = skip.node();
        return skip.endless();
      }
    }
    return false;
  }

  private Finding withEffects(Event latest, Node next) {
    int visits = 0;
    for (Event event = latest; event.index != 0; event = earlier(event)) {
      if (event.node().equals(next)) {
        if (repeats(event, latest, true)) {
          seen.limit("a loop that writes as it waits was cut off after two equal rounds", next);
          start = event.index;
          return Finding.PERIODIC;
        }
        visits++;
      }
    }
    if (visits < MOST_VISITS) {
      return Finding.PROGRESS;
    }
    seen.limit("a loop was cut off after " + MOST_VISITS + " rounds", next);
    return Finding.TOO_LONG;
  }

  /** Whether the round before this one did and saw the same; with effects, in the same states. */
  private boolean repeats(Event first, Event latest, boolean withEffects) {
    Event twin = earlier(first);
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      if (twin.index == 0
          || twin.value != event.value
          || !(withEffects
              ? twin.node().equals(event.node())
              : !twin.effect && twin.node().op.equals(event.node().op))) {
        return false;
      }
      twin = earlier(twin);
    }
    return true;
  }

  /** Whether a write with an effect has overtaken one of an idle round's reads. */
  boolean isOvertaken(int thread, int first) {
    boolean overtaken = false;
    for (Event read = graph.lastOf(thread); read.index >= first; read = earlier(read)) {
      Graph.Cell cell = graph.cell(read.location);
      for (int at = cell.top; read.reads() && at > graph.events[read.source].position; at--) {
        Event write = graph.events[cell.order[at]];
        overtaken |= write.effect;
        if (read.plain && write.effect && !read.happensBefore(write)) {
          seen.blindSpot(BlindSpot.Kind.SPIN_ON_PLAIN_READ, read.node().op.access());
        }
      }
    }
    return overtaken;
  }

  /** Whether another round, run now on the latest values, would go exactly as this one did. */
  boolean wouldRepeat(int thread, int first) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.location == 0) {
        continue;
      }
      Location location = event.node().op.location();
      long latest = graph.latest(location);
      boolean readsOwn = event.source >= first && graph.events[event.source].thread == thread;
      if ((event.reads() && !readsOwn && !location.same(event.value, latest))
          || (event.writes && isLastWrite(event) && !location.same(event.written, latest))) {
        return false;
      }
    }
    return true;
  }

  private boolean isLastWrite(Event write) {
    return !writesAt(write.thread, write.index + 1, write.location);
  }

  boolean writesAt(int thread, int first, int location) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.writes && event.location == location) {
        return true;
      }
    }
    return false;
  }

  /** The round's last read, or 0. */
  int lastRead(int thread, int first) {
    Event event = graph.lastOf(thread);
    while (event.index >= first && !event.reads()) {
      event = earlier(event);
    }
    return event.index >= first ? event.index : 0;
  }

  /** Whether the round took a rare turn, such as a spurious wake-up. */
  boolean tookRareTurn(int thread, int first) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.node().family == Op.Family.CHOICE && event.value != 0) {
        return true;
      }
    }
    return false;
  }

  boolean watchesClock(int thread, int first) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.node().type == Op.Type.CLOCK) {
        return true;
      }
    }
    return false;
  }
}
