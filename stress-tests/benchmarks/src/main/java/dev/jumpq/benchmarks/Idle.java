package dev.jumpq.benchmarks;

/** What every thread of a workload does when its queue is full or empty: spin, then yield. */
enum Idle {
  /** The thread that it waits for may need this core. */
  SHARED_CORES(100),

  /** For timing a reply, which a yield would take longer than. */
  OWN_CORE(100_000);

  private final int spins;

  Idle(int spins) {
    this.spins = spins;
  }

  /** Takes 0 at first, then its last result. */
  @SuppressWarnings("ThreadPriorityCheck") // There may be more threads than cores.
  int idle(int failures) {
    if (failures >= spins) {
      Thread.yield();
      return failures;
    }
    Thread.onSpinWait();
    return failures + 1;
  }
}
