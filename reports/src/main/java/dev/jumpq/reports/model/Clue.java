package dev.jumpq.reports.model;

/**
 * A pointer to the cause of a failure. Failed checks that share one are shown as one fault. A clue
 * never makes a failure known: only a {@link Symptom} does.
 */
public record Clue(@Required ClueType kind, String value) {

  /** What the value names. */
  public enum ClueType implements Spelled {
    /** The subject fails in its plainest use, which explains failures without a firm clue. */
    BASIC_USE(true),
    /** An error that the check injected. */
    INJECTED(true),
    /** A stale read, and the write that it missed. */
    STALE_READ(true),
    /** An exception, and where it is thrown. */
    THROWN(true),
    /** A call that goes wrong on one thread. */
    CALL(true),
    /** Where threads wait for ever, which is often far from the cause. */
    STUCK(false),
    /** The optional methods, or the group of hazards, that the check is about. */
    TOPIC(false);

    private final boolean firm;

    ClueType(boolean firm) {
      this.firm = firm;
    }

    /** Whether it is evidence of a cause of its own. */
    public boolean firm() {
      return firm;
    }
  }
}
