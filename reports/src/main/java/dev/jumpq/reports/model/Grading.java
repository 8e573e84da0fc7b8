package dev.jumpq.reports.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The one place that turns checks into a run's verdict. */
public final class Grading {
  private final Set<Check.Key> passed = new HashSet<>();

  public Grading(List<Check> checks) {
    for (Check check : checks) {
      if (check.verdict() == Verdict.PASS) {
        passed.add(check.key());
      }
    }
  }

  public Standing standing(Check check) {
    return switch (check.verdict()) {
      case FAIL -> Standing.FAIL;
      case INCONCLUSIVE -> Standing.INCONCLUSIVE;
      case PASS -> Standing.PASS;
      case NOT_RUN -> {
        if (check.unsupported()) {
          yield Standing.UNSUPPORTED;
        }
        boolean covered =
            !check.coveredBy().isEmpty() && passed.contains(check.key().inSuite(check.coveredBy()));
        yield covered ? Standing.COVERED : Standing.NOT_RUN;
      }
    };
  }

  static Verdict verdict(List<Check> checks, List<Run> comparedRuns, boolean interrupted) {
    Grading grading = new Grading(checks);
    Verdict verdict = interrupted ? Verdict.INCONCLUSIVE : Verdict.PASS;
    if (comparedRuns.isEmpty() && grading.passed.isEmpty()) {
      verdict = Verdict.INCONCLUSIVE;
    }
    for (Check check : checks) {
      verdict = verdict.worse(grading.standing(check).bestRunVerdict());
    }
    for (Run run : comparedRuns) {
      verdict = verdict.worse(run.verdict());
    }
    return verdict;
  }
}
