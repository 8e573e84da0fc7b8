package dev.jumpq.reports.model;

/** The result of a check or of a whole run. Declared from worst to best. */
public enum Verdict implements Spelled {
  FAIL(1),
  INCONCLUSIVE(3),
  NOT_RUN(3),
  PASS(0);

  private final int exitCode;

  Verdict(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  public Verdict worse(Verdict other) {
    return compareTo(other) <= 0 ? this : other;
  }

  @Override
  public String toString() {
    return id();
  }
}
