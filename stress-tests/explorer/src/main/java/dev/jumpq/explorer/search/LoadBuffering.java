package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.Symbols;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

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

  private final BitSet ordered = new BitSet();

  /** Threads with an event that is ordered after the read, and those in which all stores are. */
  private final BitSet entered = new BitSet();

  private final BitSet fenced = new BitSet();

  /** Whether a JVM might let {@code read} see {@code write}, the graph's newest event. */
  boolean maySee(Graph graph, Event read, Event write) {
    if (read.writes
        || write.causes[read.thread] < read.index
        || read.happensBefore(write)
        || coherenceForbids(graph, read, write)) {
      return false;
    }
    ordered.clear();
    entered.clear();
    fenced.clear();
    for (int index = read.index; index <= write.index; index++) {
      Event event = graph.events[index];
      if (event.node().type == Op.Type.FENCE) {
        if (entered.get(event.thread) && ordersLoadsBeforeStores(event.node().mode)) {
          fenced.set(event.thread);
        }
      } else if (index == read.index || follows(graph, event)) {
        ordered.set(index);
        entered.set(event.thread);
        if (event.reads() && event.node().mode.acquires()) {
          fenced.set(event.thread);
        }
      }
    }
    if (ordered.get(write.index)) {
      return false;
    }
    remember(read, write.written);
    return true;
  }

  /** A time is a symbol, which means nothing in another execution. */
  private void remember(Event read, long value) {
    Node node = read.node();
    if (node.family == Op.Family.READ && !Symbols.is(value) && node.op.location().mixed() == null) {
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
    return overwrite.thread == read.thread
        && overwrite.writes
        && overwrite.location == read.location
        && seen.reads()
        && seen.location == read.location
        && graph.events[seen.source].position >= overwrite.position;
  }

  private boolean follows(Graph graph, Event event) {
    if (event.reads() && ordered.get(event.source)) {
      return true;
    } else if (!event.writes || !entered.get(event.thread)) {
      return false;
    }
    int earlier = event.previousAtLocation;
    while (earlier != 0 && graph.events[earlier].thread != event.thread) {
      earlier = graph.events[earlier].previousAtLocation;
    }
    return fenced.get(event.thread)
        || event.node().op.writeAccess().mode.releases()
        || ordered.get(earlier);
  }

  private static boolean ordersLoadsBeforeStores(Mode fence) {
    return fence == Mode.ACQUIRE || fence == Mode.RELEASE || fence == Mode.VOLATILE;
  }
}
