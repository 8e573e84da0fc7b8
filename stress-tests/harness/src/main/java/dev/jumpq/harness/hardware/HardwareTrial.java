package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.litmus.LitmusTrial;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Session;
import dev.jumpq.reports.model.Check;
import java.time.Duration;

/** Runs one litmus test on this machine's CPUs, and judges what it saw. */
record HardwareTrial(LitmusTest test) implements LitmusTrial {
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
    OutcomeTally tally = new OutcomeTally(test);
    if (!fitsMachine()) {
      String reason =
          "it has %d actors and the machine has %d CPUs"
              .formatted(test.actors(), Runtime.getRuntime().availableProcessors());
      return check.notRun(reason).coveredBy(LitmusTest.MODEL_SUITE).outcomes(tally.outcomes());
    }
    Deadline extended = Deadline.after(session.deadline().left().plus(EXTENSION));
    JcstressRunner runner = new JcstressRunner(test, session.deadline().left());
    do {
      session.progress();
      runner.runIteration(tally);
    } while (tally.violation().isEmpty()
        && (tally.raced()
            ? !session.deadline().passed()
            : !extended.passed() && !session.suiteDeadline().passed()));
    return tally.judge(check);
  }
}
