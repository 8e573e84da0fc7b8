package dev.jumpq.benchmarks;

/**
 * What every thread of a workload does when its queue is full or empty. It pauses by the clock,
 * because a spin hint may compile to nothing, and a thread that looks again at once takes cache
 * lines from the one that it waits for.
 */
record Idle(int pauseMicros) {
  static final Idle BRIEF = new Idle(1);

  /** After so many, the thread that it waits for probably needs this core. */
  private static final int PAUSES_BEFORE_YIELD = 2;

  /** Takes 0 at first, then its last result. */
  @SuppressWarnings("ThreadPriorityCheck") // There may be more threads than cores.
  int pause(int failures) {
    long end = System.nanoTime() + pauseMicros * 1_000L;
    if (failures == PAUSES_BEFORE_YIELD) {
      Thread.yield();
    }
    spinUntil(end);
    return Math.min(failures + 1, PAUSES_BEFORE_YIELD);
  }

  static void spinUntil(long nanoTime) {
    while (System.nanoTime() - nanoTime < 0) {
      Thread.onSpinWait();
    }
  }
}
