package dev.jumpq.reports.model;

/** What a test declares about an outcome, spelled as jcstress spells it. */
public enum Expect {
  ACCEPTABLE,
  ACCEPTABLE_INTERESTING,
  FORBIDDEN,
  UNKNOWN;

  public boolean acceptable() {
    return this == ACCEPTABLE || this == ACCEPTABLE_INTERESTING;
  }
}
