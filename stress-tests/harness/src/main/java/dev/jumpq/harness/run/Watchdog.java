package dev.jumpq.harness.run;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.Daemons;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Runs one trial and sees that each of its properties gets a verdict, whatever happens. */
final class Watchdog {
  private static final long TICK_MILLIS = 50;

  /** The part of the suite's time that a silent trial may take from those that follow it. */
  private static final double LARGEST_OVERRUN = 1 / 3.0;

  private static final Duration LEAST_OVERRUN = Duration.ofSeconds(6);

  private Watchdog() {}

  static void supervise(Trial trial, Session session) throws InterruptedException {
    session.subject().makeCurrent();
    Thread runner = Daemons.start("trial", () -> run(trial, session));
    Duration overrun =
        Collections.max(List.of(session.suiteDeadline().share(LARGEST_OVERRUN, 1), LEAST_OVERRUN));
    Deadline patienceEnd = Deadline.after(session.deadline().left().plus(overrun));
    // Ticks and not the clock, so that a long collection or a suspended machine is no stall.
    long silentTicks = 0;
    long beats = 0;
    for (runner.join(TICK_MILLIS); runner.isAlive(); runner.join(TICK_MILLIS)) {
      boolean expected = session.beats() != beats || (beats == 0 && !session.deadline().passed());
      silentTicks = expected ? 0 : silentTicks + 1;
      beats = session.beats();
      if (silentTicks * TICK_MILLIS > trial.patience().toMillis()) {
        if (Stacks.someThreadStaysIn(session.subject()) && session.beats() == beats) {
          reportHang(trial, session);
          return;
        }
        // Slow outside the subject, which is never a failure.
        if (patienceEnd.passed()) {
          String stacks = Stacks.ofAllThreads(session.subject());
          session.reportUndecided(
              check -> check.inconclusive("the check ran far past its share").details(stacks));
          session.spoilJvm();
          return;
        }
        silentTicks = 0;
      }
    }
  }

  private static void reportHang(Trial trial, Session session) {
    String stacks = Stacks.ofAllThreads(session.subject());
    String reason =
        "hang: a call into the queue has not returned after %d s"
            .formatted(trial.patience().toSeconds());
    Consumer<Check.Builder> stuck = Failures.stuck(session.subject());
    session.reportUndecided(check -> stuck.accept(check.fail(reason).details(stacks)));
    session.spoilJvm();
  }

  private static void run(Trial trial, Session session) {
    Subject subject = session.subject();
    int threads = Thread.activeCount();
    try {
      Optional<String> lack = subject.lacks(trial.needs());
      if (lack.isPresent()) {
        session.reportUndecided(check -> check.notSupported(lack.get()));
        return;
      }
      trial.run(session);
      session.reportUndecided(check -> check.inconclusive("the trial ended without a verdict"));
    } catch (InvocationTargetException | ExecutionException wrapper) {
      reportThrown(Objects.requireNonNullElse(wrapper.getCause(), wrapper), session, threads);
    } catch (Throwable thrown) {
      reportThrown(thrown, session, threads);
    }
  }

  private static void reportThrown(Throwable thrown, Session session, int threadsBefore) {
    Optional<Throwable> linkFailure = Stacks.linkFailure(thrown);
    // Most checks will meet the same link failure, and a new JVM for each would use up the budget.
    if (linkFailure.isEmpty() || Thread.activeCount() > threadsBefore) {
      session.spoilJvm();
    }
    // Outside the session's lock, because an exception's message is the subject's code too.
    String details = Stacks.of(thrown);
    String what = Stacks.describe(thrown);
    if (linkFailure.isPresent()) {
      String reason = "a class cannot be loaded or linked: " + Stacks.describe(linkFailure.get());
      session.reportUndecided(check -> check.inconclusive(reason).details(details));
    } else if (thrown instanceof BadInputException) {
      String reason = String.valueOf(thrown.getMessage());
      session.reportUndecided(check -> check.inconclusive(reason).details(details));
    } else if (Stacks.isFaultOf(session.subject(), thrown)) {
      Consumer<Check.Builder> threw = Failures.thrown(thrown, session.subject());
      session.reportUndecided(
          check -> threw.accept(check.fail("the queue threw " + what).details(details)));
    } else {
      session.reportUndecided(
          check -> check.inconclusive("the harness threw " + what).details(details));
    }
  }
}
