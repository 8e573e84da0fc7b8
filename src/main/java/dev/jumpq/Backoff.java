package dev.jumpq;

/** How a thread waits for another that is a few instructions from done, unless descheduled. */
final class Backoff {
  private static final int SPINNING_ROUNDS = 4;

  private Backoff() {}

  /** Spins, twice as long each round, and then yields. Takes 0 at first, then its last result. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding only saves CPU: nothing relies on it.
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
}
