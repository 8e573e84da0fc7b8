package dev.jumpq.explorer.model;

/**
 * A way in which the explorer saves work. None changes what an exhaustive search finds, and {@link
 * Options#without} turns each off so that tests can hold it to that.
 */
public enum Reduction {
  /** A round of a loop that changes nothing is left out. Without this, a wait meets a bound. */
  IDLE_ROUNDS,
  /**
   * So is a failed attempt that began at a site of its own, or wrote only to objects that its
   * thread has yet to publish.
   */
  FAILED_ATTEMPTS,
  /** A counter that only chooses between ways to pass time is forgotten. */
  BACK_OFF_COUNTERS,
  /** The middle of a loop whose rounds only count is skipped. */
  COUNTED_ROUNDS,
  /** An object that one thread alone can reach makes no event until it may be published. */
  PRIVATE_OBJECTS,
  /** A segment is put off for a later write only once such a write has been seen. */
  NEEDLESS_POSTPONEMENTS,
  /**
   * A read that an update then confirms, by finding the same value, is searched as reading the same
   * write. So a test before a test-and-set adds no executions.
   */
  CONFIRMED_READS,
  /**
   * Of the executions that differ only by an exchange of actors with the same code, one is
   * searched. Counts are then of such classes, and a violation or a race names one actor for all.
   */
  SYMMETRIC_ACTORS,
  /**
   * A state is not searched if it can go on only as one that has been. So histories that differ in
   * nothing that any thread can still see share their endings.
   */
  MERGED_STATES,
  /** Each step of a thread is interpreted once, and remembered. */
  MEMOIZED_STEPS
}
