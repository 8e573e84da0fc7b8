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

  private Backoff() {}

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
