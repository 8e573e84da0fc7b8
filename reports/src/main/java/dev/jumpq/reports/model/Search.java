package dev.jumpq.reports.model;

/** Whether a search covered every execution within its bounds, or only some. */
public enum Search implements Spelled {
  EXHAUSTIVE,
  SAMPLED
}
