package dev.jumpq.benchmarks;

/** What every benchmark thread does when its queue is full or empty: spin, then yield. */
final class Idle {
  private static final int SPINS = Integer.getInteger("idle.spins", 100);

  private Idle() {}

  /** Takes 0 at first, then its last result. */
  @SuppressWarnings("ThreadPriorityCheck") // There may be more threads than cores.
  static int idle(int failures) {
    if (failures >= SPINS) {
      Thread.yield();
      return failures;
    }
    Thread.onSpinWait();
    return failures + 1;
  }
}
