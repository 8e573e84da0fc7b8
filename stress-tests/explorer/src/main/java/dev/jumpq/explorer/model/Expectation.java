package dev.jumpq.explorer.model;

/** What a test says of an outcome. The names are those of jcstress's {@code Expect}. */
public enum Expectation {
  ACCEPTABLE,
  ACCEPTABLE_INTERESTING,
  FORBIDDEN,
  UNKNOWN;

  /** Whether jcstress fails a test that shows such an outcome. */
  public boolean fails() {
    return this == FORBIDDEN || this == UNKNOWN;
  }
}
