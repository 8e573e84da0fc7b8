package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.Outcome;
import java.util.List;
import java.util.Optional;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.TestGrading;
import org.openjdk.jcstress.util.Counter;

/** The samples of a litmus test on real CPUs, graded by jcstress. */
public final class OutcomeTally {
  private final TestResult result = new TestResult(Status.NORMAL);

  public OutcomeTally(LitmusTest test) {
    result.setConfig(JcstressRunner.config(test, 1));
  }

  public void add(String outcome, long count) {
    result.addState(outcome, count);
  }

  <R> void add(Counter<R> counts) {
    counts.elementSet().forEach(state -> add(state.toString(), counts.count(state)));
  }

  /** What has been seen so far, and the declared outcomes that have not. */
  List<Outcome> outcomes() {
    return TestGrading.grade(result).gradingResults.values().stream()
        .map(o -> new Outcome(o.id, Expect.valueOf(o.expect.name()), o.count, o.description))
        .toList();
  }

  /** An outcome that has occurred and is not acceptable. */
  public Optional<Outcome> violation() {
    return outcomes().stream().filter(o -> o.count() > 0 && !o.expect().acceptable()).findFirst();
  }

  /** Each test's outcome depends on who wins, so one outcome means that one actor always did. */
  public boolean raced() {
    return outcomes().stream().filter(outcome -> outcome.count() > 0).count() > 1;
  }

  /** Gives the check its outcomes and its verdict. */
  public Check.Builder judge(Check.Builder check) {
    long samples = result.getTotalCount();
    check.outcomes(outcomes()).count("samples", samples);
    Outcome seen = violation().orElse(null);
    if (seen != null) {
      return check.fail(
          "saw \"%s\" in %d of %d samples: %s"
              .formatted(seen.id(), seen.count(), samples, seen.description()));
    }
    return raced()
        ? check.raceObserved(true).pass()
        : check
            .raceObserved(false)
            .notRun("the race never happened: " + samples + " samples gave no second outcome")
            .coveredBy(LitmusTest.MODEL_SUITE);
  }
}
