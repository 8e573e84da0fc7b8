package dev.jumpq;

/**
 * Keeps the consumer from running right behind busy producers. There, each look at their index
 * takes a cache line from them for the sake of an element or two, and both sides slow down
 * severalfold.
 *
 * <p>So a consumer that has caught up lingers for a microsecond. It goes on doing so while a run of
 * elements arrives in that time. Otherwise it skips twice as many chances as before, so sparse
 * traffic, request and reply, and a thread that feeds itself almost never linger.
 *
 * <p>The state is one int: the chances left to skip, above the length of the last such gap.
 */
final class Pacing {
  private static final long LINGER_NANOS = 1_000;

  /** A backlog this long is worth a cache miss as it is. */
  private static final int FAR = 256;

  /** One cache line of references. */
  private static final int RUN = 16;

  private static final int LONGEST_GAP = (1 << 12) - 1;
  private static final int ONE_SKIP = LONGEST_GAP + 1;

  static final int INITIAL = gap(63);

  private Pacing() {}

  static boolean isClose(long backlog) {
    return backlog < FAR;
  }

  static boolean isDue(int state) {
    return state < ONE_SKIP;
  }

  static int afterSkip(int state) {
    return state - ONE_SKIP;
  }

  static int afterLinger(int state, long arrivals) {
    return arrivals >= RUN ? 0 : gap((2 * state + 1) & LONGEST_GAP);
  }

  /** By the clock, because a spin hint takes from no time to 50 ns, depending on the CPU. */
  static void linger() {
    long start = System.nanoTime();
    // The count ends the wait where the clock is coarse, or a test tool has stopped it.
    for (int reads = 0; reads < 100 && System.nanoTime() - start < LINGER_NANOS; reads++) {
      Thread.onSpinWait();
    }
  }

  private static int gap(int length) {
    return length * ONE_SKIP + length;
  }
}
