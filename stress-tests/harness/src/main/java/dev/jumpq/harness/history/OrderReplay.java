package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

/**
 * Runs a linearization on a plain queue, from the history's own values and times, so that a pass
 * does not rest on the search being right.
 */
final class OrderReplay {
  private final RecordedHistory history;
  private final long capacity;
  private final long[] queue;
  private int head;
  private int tail;

  private OrderReplay(RecordedHistory history, long capacity) {
    this.history = history;
    this.capacity = capacity;
    queue = new long[history.count];
  }

  /** Throws unless {@code order} is a linearization of the whole history. */
  static void confirm(RecordedHistory history, long capacity, CallOrder calls, int[] order) {
    OrderReplay replay = new OrderReplay(history, capacity);
    boolean[] replayed = new boolean[history.count];
    int[] latestOfThread = CallOrder.filled(history.threadNames.size(), NONE);
    long latestStart = Long.MIN_VALUE;
    for (int at = 0; at < history.count; at++) {
      int call = calls.origin[order[at]];
      boolean inOrder = !replayed[call] && history.end[call] >= latestStart;
      int thread = calls.thread[order[at]];
      if (thread != NONE) {
        int previous = latestOfThread[thread];
        inOrder &= previous == NONE || history.end[previous] <= history.start[call];
        latestOfThread[thread] = call;
      }
      if (!inOrder || !replay.apply(call)) {
        throw new IllegalStateException("the checker misplaced " + history.label(call));
      }
      replayed[call] = true;
      latestStart = Math.max(latestStart, history.start[call]);
    }
  }

  private boolean apply(int call) {
    long value = history.value[call];
    int size = tail - head;
    return switch (history.op(call)) {
      case OFFER -> {
        queue[tail++] = value;
        yield size < capacity;
      }
      case OFFER_FULL -> size == capacity;
      case POLL -> size > 0 && queue[head++] == value;
      case PEEK -> size > 0 && queue[head] == value;
      case POLL_NULL, PEEK_NULL, EMPTY -> size <= history.uncounted(call);
      case NOT_EMPTY -> size > 0;
      case SIZE -> value <= size && size - value <= history.uncounted(call);
      case CLOSE -> false;
    };
  }
}
