package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonValue;

/** The result of a check or of a whole run. Declared from worst to best. */
public enum Verdict {
  FAIL("fail", 1),
  INCONCLUSIVE("inconclusive", 3),
  NOT_RUN("not-run", 3),
  PASS("pass", 0);

  private final String id;
  private final int exitCode;

  Verdict(String id, int exitCode) {
    this.id = id;
    this.exitCode = exitCode;
  }

  /** The spelling in {@code result.json} and on the terminal. */
  @JsonValue
  public String id() {
    return id;
  }

  public int exitCode() {
    return exitCode;
  }

  public Verdict worse(Verdict other) {
    return compareTo(other) <= 0 ? this : other;
  }

  @Override
  public String toString() {
    return id;
  }
}
