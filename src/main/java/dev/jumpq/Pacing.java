package dev.jumpq;

/**
 * Keeps the consumer from running right behind busy producers. There, each look at their index
 * takes a cache line from them for the sake of an element or two, and both sides slow down
 * severalfold.
 *
 * <p>So a consumer that has caught up lingers for a microsecond. If a run of elements arrives in
 * that time, it lingers at the next chance too, for a microsecond for each run, up to four.
 * Otherwise it skips twice as many chances as before, so sparse traffic, request and reply, and a
 * thread that feeds itself almost never linger.
 *
 * <p>The state is one int. While runs arrive, it is the next linger's nanoseconds, negated.
 * Otherwise it is the chances left to skip, above the length of the last such gap.
 */
final class Pacing {
  private static final int SHORTEST_NANOS = 1_000;

  /** Twice as long gains only a few percent, and adds as much again to the delay. */
  private static final int LONGEST_NANOS = 4_000;

  /** About the fastest offer. A small queue would be full before a longer linger ended. */
  private static final int NANOS_PER_SLOT = 8;

  /** A backlog this long is worth a cache miss as it is. */
  private static final int FAR = 512;

  /** One cache line of references. */
  private static final int RUN = 16;

  private static final int LONGEST_GAP = (1 << 12) - 1;
  private static final int ONE_SKIP = LONGEST_GAP + 1;

  static final int INITIAL = gap(63);

  private Pacing() {}

  static boolean isClose(long backlog, long capacity) {
    return backlog < Math.min(FAR, capacity / 2);
  }

  static boolean isDue(int state) {
    return state < ONE_SKIP;
  }

  static int afterSkip(int state) {
    return state - ONE_SKIP;
  }

  static int afterLinger(int state, long arrivals, long capacity) {
    if (arrivals < RUN) {
      return gap((2 * Math.max(state, 0) + 1) & LONGEST_GAP);
    }
    long longest = Math.min(LONGEST_NANOS, capacity * NANOS_PER_SLOT);
    return (int) -Math.min(arrivals * SHORTEST_NANOS / RUN, longest);
  }

  static int lingerNanos(int state) {
    return Math.max(SHORTEST_NANOS, -state);
  }

  /** By the clock, because a spin hint takes from no time to 50 ns, depending on the CPU. */
  static void linger(int state) {
    int nanos = lingerNanos(state);
    long start = System.nanoTime();
    // The count ends the wait where the clock is coarse, or a test tool has stopped it.
    for (int reads = nanos / 16; reads > 0 && System.nanoTime() - start < nanos; reads--) {
      Thread.onSpinWait();
    }
  }

  private static int gap(int length) {
    return length * ONE_SKIP + length;
  }
}
