package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.Symbols;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates for {@link PredictingSearch}: reads that might see a write that they lead
 * to.
 *
 * <p>A {@link Graph} lets no read see a write that it leads to through program order and
 * reads-from. A JVM forbids that only if each load on the way is ordered before the next store.
 * Dependencies do not count, because compilers may remove them.
 */
final class LoadBuffering {
  /** A long search may meet no end of values, and the predicting search has time for few. */
  private static final int MOST_VALUES = 1_000;

  /** The values that each read might get only by load buffering. */
  final Map<Predictions.Read, Set<Long>> candidates = new HashMap<>();

  private @Nullable Paths paths;

  /** What is ordered after each of up to 64 reads. A set of those is a mask. */
  static final class Paths {
    /**
     * By thread: the reads that one of its events is ordered after, and that all its stores are.
     */
    final long[] entered;

    final long[] fenced;

    private final Graph graph;
    private long[] ordered = {};
    private int first;

    Paths(Graph graph) {
      this.graph = graph;
      entered = new long[graph.threads];
      fenced = new long[graph.threads];
    }

    long ordered(int index) {
      return index < first ? 0 : ordered[index];
    }

    /** What is ordered before a thread's last access at a location, from an event there back. */
    long orderedAt(int thread, int from) {
      int earlier = from;
      while (earlier >= first && graph.events[earlier].thread != thread) {
        earlier = graph.events[earlier].previousAtLocation;
      }
      return ordered(earlier);
    }

    void follow(List<Event> reads) {
      first = graph.size;
      reads.forEach(read -> first = Math.min(first, read.index));
      ordered = ordered.length < graph.size ? new long[2 * graph.size] : ordered;
      Arrays.fill(ordered, first, graph.size, 0);
      Arrays.fill(entered, 0);
      Arrays.fill(fenced, 0);
      for (int index = 0; index < reads.size(); index++) {
        ordered[reads.get(index).index] = 1L << index;
      }
      for (int index = first; index < graph.size; index++) {
        Event event = graph.events[index];
        int thread = event.thread;
        if (event.node().type == Op.Type.FENCE) {
          fenced[thread] |= ordersLoadsBeforeStores(event.node().mode) ? entered[thread] : 0;
        } else {
          ordered[index] |=
              (event.reads() ? ordered(event.source) : 0) | (event.writes ? beforeWrite(event) : 0);
          entered[thread] |= ordered[index];
          fenced[thread] |= event.reads() && event.node().mode.acquires() ? ordered[index] : 0;
        }
      }
    }

    private long beforeWrite(Event write) {
      int thread = write.thread;
      return entered[thread] == fenced[thread] || write.node().op.writeAccess().mode.releases()
          ? entered[thread]
          : fenced[thread] | orderedAt(thread, write.previousAtLocation);
    }
  }

  /** Whether a JVM might let {@code read} see {@code write}, the graph's newest event. */
  boolean maySee(Graph graph, Event read, Event write) {
    if (read.writes
        || write.causes[read.thread] < read.index
        || read.happensBefore(write)
        || coherenceForbids(graph, read, write)) {
      return false;
    }
    if (paths == null || paths.graph != graph) {
      paths = new Paths(graph);
    }
    paths.follow(List.of(read));
    if (paths.ordered(write.index) != 0) {
      return false;
    }
    write.mayBeSeenEarly = true;
    remember(read, write.written);
    return true;
  }

  /** A time is a symbol, which means nothing in another execution. */
  private void remember(Event read, long value) {
    Node node = read.node();
    if (node.family == Op.Family.READ && !Symbols.is(value) && !node.op.location().isMixed()) {
      Set<Long> values =
          candidates.computeIfAbsent(
              Predictions.Read.of(read.thread, node), unused -> new HashSet<>());
      if (values.size() < MOST_VALUES) {
        values.add(value);
      }
    }
  }

  /**
   * Whether the reader went on to overwrite the location, and the writer has just read that value
   * or a later one. This spares the walk for each pair of two threads' racy increments.
   */
  private static boolean coherenceForbids(Graph graph, Event read, Event write) {
    Event overwrite = graph.events[read.index + 1];
    Event seen = graph.events[write.previous];
    return overwrites(graph, read)
        && seen.location == read.location
        && seen.node().family == Op.Family.READ
        && graph.events[seen.source].position >= overwrite.position;
  }

  static boolean overwrites(Graph graph, Event read) {
    Event next = graph.events[read.index + 1];
    return read.index + 1 < graph.size
        && next.thread == read.thread
        && next.writes
        && next.location == read.location;
  }

  private static boolean ordersLoadsBeforeStores(Mode fence) {
    return fence == Mode.ACQUIRE || fence == Mode.RELEASE || fence == Mode.VOLATILE;
  }
}
