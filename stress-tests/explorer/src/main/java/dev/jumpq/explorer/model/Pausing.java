package dev.jumpq.explorer.model;

/** Whether, and for how long, the first actor is descheduled: see {@link Options#withPausing}. */
public enum Pausing {
  NONE,
  /** Until every other actor has returned or waits. Then all go on. */
  WHILE_OTHERS_RUN,
  /** The same, but the first actor starts only once the second has returned or waits. */
  BEHIND_SECOND_ACTOR,
  /** Until every other actor has returned. One that waits for the paused actor is a hang. */
  UNTIL_OTHERS_RETURN
}
