package dev.jumpq.explorer.vm;

/**
 * A part of the model of threads that few tests need and all would pay for. It is left out until a
 * thread asks for it, and the search then starts again.
 */
enum Refinement {
  /** Each blocker of a parked thread is two writes. */
  BLOCKERS(1),

  /** The declared threads announce their ends. */
  ENDS(2),

  /**
   * {@code join} waits on the thread's monitor, as the JDK's does. That multiplies the executions,
   * and orders two joiners, so it is done only for a {@code wait} on a thread.
   */
  MONITOR_JOINS(4),

  /** A thread that joins is also interrupted, and so must watch for two things. */
  INTERRUPTED_JOINS(8);

  /** Stands for it in a schedule. */
  final int bit;

  Refinement(int bit) {
    this.bit = bit;
  }
}
