package dev.jumpq;

/**
 * How a thread waits for another that is a few instructions from done, unless descheduled. Each
 * method takes 0 at first, and then its last result.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding only saves CPU: nothing relies on it.
final class Backoff {
  private static final int SPINNING_ROUNDS = 4;

  /** Enough to outlast a few cache misses, even on CPUs where a spin hint takes no time. */
  private static final int LOOKS = 1024;

  /** About a quarter of a microsecond. */
  private static final int DIVISIONS = 48;

  /** One cache line of references. A chunk no larger has no room for a run. */
  private static final int LINE = 16;

  private Backoff() {}

  /**
   * As {@link #pause}, but long enough for the producer that won to make a run of offers. Producers
   * that retry at once take the index's cache line from each other for every element.
   */
  static int giveWay(int round, int chunkSize) {
    if (round < SPINNING_ROUNDS && chunkSize > LINE) {
      // A spin hint may take no time, and a model checker has to branch at each look at the clock.
      double fraction = round + 1;
      for (int i = DIVISIONS << round; i > 0; i--) {
        fraction = 1 + 1 / fraction;
      }
      if (fraction < 1) {
        return 0; // Never, but the test keeps the loop in the compiled code.
      }
    }
    return pause(round);
  }

  /** After losing a race: spins twice as long each round, and then yields. */
  static int pause(int round) {
    if (round == SPINNING_ROUNDS) {
      Thread.yield();
      return round;
    }
    for (int spins = 4 << round; spins > 0; spins--) {
      Thread.onSpinWait();
    }
    return round + 1;
  }

  /** While a store is on its way: looks again at once, since any pause adds to the latency. */
  static int await(int round) {
    if (round == LOOKS) {
      Thread.yield();
      return round;
    }
    Thread.onSpinWait();
    return round + 1;
  }
}
