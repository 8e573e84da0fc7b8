package dev.jumpq.reports.model;

/** How a check counts towards its run's verdict. Declared from worst to best. */
public enum Standing implements Spelled {
  FAIL(Verdict.FAIL),
  INCONCLUSIVE(Verdict.INCONCLUSIVE),
  NOT_RUN(Verdict.INCONCLUSIVE),
  /** Failed, and only as the baseline did. */
  KNOWN(Verdict.PASS),
  /** Not run, but another suite decided the same test on the same subject. */
  COVERED(Verdict.PASS),
  UNSUPPORTED(Verdict.PASS),
  PASS(Verdict.PASS);

  private final Verdict bestRunVerdict;

  Standing(Verdict bestRunVerdict) {
    this.bestRunVerdict = bestRunVerdict;
  }

  /** The best verdict that a run with such a check can have. */
  public Verdict bestRunVerdict() {
    return bestRunVerdict;
  }
}
