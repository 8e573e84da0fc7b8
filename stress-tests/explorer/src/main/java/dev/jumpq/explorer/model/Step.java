package dev.jumpq.explorer.model;

import org.immutables.value.Value;

/**
 * One step of a counterexample.
 *
 * @param site where it happened; {@link Site#origin()} gives the file, line and method to show
 * @param location such as {@code producerIndex}, {@code Node#1.next} or {@code buffer[2]}; "" if
 *     the step touches no memory
 * @param mode the mode in force, after any policy; for an update, that of its write
 * @param value what was read or written, {@code "0 -> 2"} for an update, or the text of a step that
 *     touches no memory
 * @param readsFrom index of the step whose write this one read, {@link #INITIAL} or {@link #NONE}
 * @param missed for a stale read, the index of the earlier step whose newer value it did not see;
 *     otherwise {@link #NONE}
 * @param folded whether the violation can be followed without it
 */
@Value.Builder
public record Step(
    int thread,
    StepType kind,
    Site site,
    String location,
    Mode mode,
    String value,
    int readsFrom,
    int missed,
    boolean folded)
    implements WithStep {

  /** No step. */
  public static final int NONE = -1;

  /** The value that the location had before the actors started, or a new object's default. */
  public static final int INITIAL = -2;

  /** What a step does. */
  public enum StepType {
    /** Also a failed CAS. */
    READ,
    WRITE,
    UPDATE,
    FENCE,
    LOCK,
    UNLOCK,
    CALL,
    RETURN,
    /** A failed allocation, a spurious wake-up or CAS failure, or time passing. */
    NOTE,
    THROW,
    /** The thread spins or blocks here for ever. */
    STUCK
  }

  /** The same read, of the write at a step that may come later, as in load buffering. */
  public Step readingFrom(int write) {
    return withReadsFrom(write).withMissed(NONE);
  }

  public boolean stale() {
    return missed != NONE;
  }

  /** Whether it is the start or the return of a call. */
  public boolean marksCall() {
    return kind == StepType.CALL || kind == StepType.RETURN;
  }

  /** Whether its thread's call, if one is under way, goes no further. */
  public boolean endsCall() {
    return kind == StepType.RETURN || kind == StepType.THROW || kind == StepType.STUCK;
  }

  /** What it does, in a few words. */
  public String text() {
    return switch (kind) {
      case READ -> "read " + location + " = " + value + (readsFrom == INITIAL ? " (initial)" : "");
      case WRITE -> "write " + location + " = " + value;
      case UPDATE -> "update " + location + ": " + value;
      case FENCE -> "fence";
      case LOCK -> "lock " + location;
      case UNLOCK -> "unlock " + location;
      case CALL -> "call " + value;
      case RETURN -> ("return " + value).strip();
      case THROW -> "throw " + value;
      case NOTE, STUCK -> value;
    };
  }

  /** The name of its mode, or "" if it is no access or fence. */
  public String modeLabel() {
    return switch (kind) {
      case READ, WRITE, UPDATE, FENCE -> mode.label();
      default -> "";
    };
  }
}
