package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Op;
import java.util.BitSet;

/**
 * Finds the threads that go to sleep when they run alone. A search that runs them first lets their
 * wakers move a segment at a time. Otherwise a waker runs to its end, each of its writes stays open
 * to a stale read, and half as many states merge.
 */
final class Sleepers {
  private static final int MOST_EVENTS = 256;

  private Sleepers() {}

  static BitSet of(Execution execution) {
    BitSet sleepers = new BitSet();
    for (int thread = 0; thread < execution.threads; thread++) {
      while (execution.canMove(thread)
          && !sleeps(execution.nodes[thread].type)
          && execution.graph.size < MOST_EVENTS) {
        execution.move(thread, execution.highest(thread));
      }
      sleepers.set(thread, execution.graph.size > 1 && sleeps(execution.nodes[thread].type));
      execution.rewind();
    }
    return sleepers;
  }

  private static boolean sleeps(Op.Type type) {
    return type == Op.Type.AWAIT || type == Op.Type.ELAPSE;
  }
}
