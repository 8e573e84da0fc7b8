package dev.jumpq.explorer.search;

import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.vm.Countdowns;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a thread that goes round in circles. A <em>round</em> is the thread's events from some
 * start to its latest.
 */
final class Loops {
  private static final int MOST_VISITS = 256;
  private static final int UNDISTURBED_EVENTS = 256;
  private static final int MOST_FED_ROUNDS = 4;
  private static final int MOST_STALE_READS = 3;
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

  /** How many events in the graph may have a given operation, or a given node. */
  private final int[] operations = new int[BUCKETS];

  private final int[] nodes = new int[BUCKETS];

  /** Set by {@link #examine}: the round's first event. */
  int start;

  /** Set by {@link #examine}: where the thread goes on, which a long countdown moves ahead. */
  Node resumeAt;

  Loops(Graph graph, Machine machine, Node any) {
    this.graph = graph;
    this.machine = machine;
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
      if (event.node().resembles(next) && keepsItsMonitors(event, latest)) {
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
        List<Countdowns.Move> moves = new ArrayList<>();
        Event twin = event;
        for (Event each = latest; each.index >= event.index; each = earlier(each)) {
          moves.add(new Countdowns.Move(each.node().op, each.value));
          twin = earlier(twin);
        }
        Collections.reverse(moves);
        Countdowns.Skip skip = machine.skip(new Countdowns.Round(twin.node(), next, moves));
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
        visits++;
        if (repeats(event, latest, true) && isPeriodic(event, latest, next)) {
          machine.limits.add(
              Limit.Kind.LOOP,
              "a loop that writes as it waits was cut off once its rounds repeated",
              next);
          start = event.index;
          return Finding.PERIODIC;
        }
      }
    }
    if (visits < MOST_VISITS || latest.thread == graph.arbiter) {
      return Finding.PROGRESS;
    }
    machine.limits.add(
        Limit.Kind.LOOP, "a loop was cut off after " + MOST_VISITS + " rounds", next);
    return Finding.TOO_LONG;
  }

  /**
   * Whether a round that has just repeated could go on doing so. One that uses up a rare turn
   * cannot. One that uses up another thread's writes, such as permits, gets a few more chances to
   * end.
   */
  private boolean isPeriodic(Event first, Event latest, Node next) {
    int thread = latest.thread;
    if (tookRareTurn(thread, first.index)) {
      return false;
    }
    Event twin = earlier(first);
    boolean fed = false;
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      fed |= event.source != twin.source && graph.events[event.source].thread != thread;
      twin = earlier(twin);
    }
    int visits = 0;
    for (Event event = latest; fed && event.index != 0; event = earlier(event)) {
      visits += event.node().equals(next) ? 1 : 0;
    }
    return !fed || visits > MOST_FED_ROUNDS;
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

  /**
   * Whether a write with an effect has overtaken one of an idle round's reads. A racy plain read
   * beside stronger ones does not count: whether the loop waits on it shows only at the end.
   */
  boolean isOvertaken(int thread, int first) {
    Event latest = graph.lastOf(thread);
    boolean raced = false;
    boolean onlyPlain = true;
    for (Event event = latest; event.index >= first; event = earlier(event)) {
      Event write = overtaker(event);
      if (write != null && !races(event, write, latest)) {
        return true;
      }
      raced |= write != null;
      onlyPlain &= event.plain || !event.reads();
    }
    if (raced && onlyPlain) {
      noteRacyReads(thread, first);
    }
    return raced && onlyPlain;
  }

  /**
   * Whether a plain read is about to go stale once too often. Nothing else ends a retry loop that
   * writes in each round, such as to a new node, and never sees the value that fails its CAS.
   */
  boolean staysStale(int thread, Node read, int position) {
    Graph.Cell cell = graph.cell(read.location);
    int stale = 0;
    for (int index = position < cell.top ? cell.lastEvent : 0;
        index != 0;
        index = graph.events[index].previousAtLocation) {
      Event event = graph.events[index];
      boolean same = event.thread == thread && event.node().opHash == read.opHash && event.reads();
      stale += same && graph.events[event.source].position < cell.top ? 1 : 0;
    }
    if (stale >= MOST_STALE_READS && retriesUpdate(thread)) {
      machine.limits.add(
          Limit.Kind.LOOP,
          "a retry loop's plain read went stale only " + MOST_STALE_READS + " times",
          read);
      return true;
    }
    return false;
  }

  private boolean retriesUpdate(int thread) {
    return anyEvent(thread, 1, event -> event.node().type == Op.Type.CAS && !event.writes);
  }

  /** The last write with an effect that follows the one a read saw. */
  private @Nullable Event overtaker(Event read) {
    Graph.Cell cell = graph.cell(read.location);
    for (int at = cell.top; read.reads() && at > graph.events[read.source].position; at--) {
      if (graph.events[cell.order[at]].effect) {
        return graph.events[cell.order[at]];
      }
    }
    return null;
  }

  private static boolean races(Event read, Event write, Event roundEnd) {
    return read.plain && !read.happensBefore(write) && !write.happensBefore(roundEnd);
  }

  /** Flags the plain reads that only the model's fairness would bring up to date. */
  void noteRacyReads(int thread, int first) {
    for (Event read = graph.lastOf(thread); read.index >= first; read = earlier(read)) {
      if (read.plain && overtaker(read) != null) {
        machine.limits.add(
            Limit.Kind.PLAIN_SPIN,
            "a loop waits on a plain read, which a compiler may hoist out of it",
            read.node());
      }
    }
  }

  /** Whether a thread's recent reads have missed no write of another thread. */
  boolean ranUndisturbed(int thread) {
    Event read = graph.lastOf(thread);
    for (int count = 0; count < UNDISTURBED_EVENTS && read.index != 0; count++) {
      Event write = overtaker(read);
      if (write != null && write.thread != thread) {
        return false;
      }
      read = earlier(read);
    }
    return true;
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
    return anyEvent(thread, first, event -> event.writes && event.location == location);
  }

  boolean anyEvent(int thread, int first, Predicate<Event> wanted) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (wanted.test(event)) {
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

  /** Whether the round took a turn that cannot be taken for ever, such as a spurious wake-up. */
  boolean tookRareTurn(int thread, int first) {
    return anyEvent(
        thread,
        first,
        event ->
            event.node().family == Op.Family.CHOICE
                && event.node().type != Op.Type.CLOCK
                && event.value != 0);
  }

  /** Whether the round might go otherwise if the clock leapt. */
  boolean waitsForTime(int thread, int first) {
    return anyEvent(thread, first, event -> event.node().type == Op.Type.CLOCK && event.value == 0);
  }
}
