package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.litmus.LitmusTrial;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Session;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs one litmus test on this machine's CPUs, and judges what it saw. */
record HardwareTrial(LitmusTest test) implements LitmusTrial {
  private static final String OTHER_ENGINE = LitmusTest.MODEL_SUITE;

  /** How much longer a test may run whose race has not happened yet. */
  private static final Duration EXTENSION = Duration.ofSeconds(1);

  @Override
  public double weight() {
    return fitsMachine() ? 1 : 0.01;
  }

  boolean fitsMachine() {
    return test.actors() <= Runtime.getRuntime().availableProcessors();
  }

  @Override
  public Check.Builder sample(Session session, Check.Builder check) throws Exception {
    JcstressRunner runner = new JcstressRunner(test, session.deadline().left());
    if (!fitsMachine()) {
      String reason =
          "it has %d actors and the machine has %d CPUs"
              .formatted(test.actors(), Runtime.getRuntime().availableProcessors());
      return check.notRun(reason).coveredBy(OTHER_ENGINE).outcomes(runner.outcomes());
    }
    Deadline extended = Deadline.after(session.deadline().left().plus(EXTENSION));
    List<Outcome> outcomes;
    do {
      session.progress();
      runner.runIteration();
      outcomes = runner.outcomes();
    } while (violation(outcomes).isEmpty()
        && (raced(outcomes)
            ? !session.deadline().passed()
            : !extended.passed() && !session.suiteDeadline().passed()));
    return judge(check, outcomes);
  }

  static Check.Builder judge(Check.Builder check, List<Outcome> outcomes) {
    long samples = outcomes.stream().mapToLong(Outcome::count).sum();
    check.outcomes(outcomes).count("samples", samples);
    Optional<Outcome> violation = violation(outcomes);
    if (violation.isPresent()) {
      Outcome seen = violation.get();
      return check.fail(
          "saw \"%s\" in %d of %d samples: %s"
              .formatted(seen.id(), seen.count(), samples, seen.description()));
    }
    if (!raced(outcomes)) {
      return check
          .raceObserved(false)
          .notRun("the race never happened: " + samples + " samples gave no second outcome")
          .coveredBy(OTHER_ENGINE);
    }
    return check.raceObserved(true).pass();
  }

  static Optional<Outcome> violation(List<Outcome> outcomes) {
    return outcomes.stream().filter(o -> o.count() > 0 && !o.expect().acceptable()).findFirst();
  }

  /** Each test's outcome depends on who wins, so one outcome means that one actor always did. */
  static boolean raced(List<Outcome> outcomes) {
    return outcomes.stream().filter(outcome -> outcome.count() > 0).count() > 1;
  }
}
