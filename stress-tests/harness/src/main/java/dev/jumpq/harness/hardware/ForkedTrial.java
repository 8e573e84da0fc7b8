package dev.jumpq.harness.hardware;

import dev.jumpq.harness.hardware.Forks.Fork;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.litmus.LitmusTrial;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.subject.SubjectProperties;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.vm.CompileMode;

/** Runs one litmus test in each of jcstress's forks, and again while its share lasts. */
record ForkedTrial(LitmusTest test) implements LitmusTrial {
  private static final long SHORTEST_ITERATION_MILLIS = 100;
  private static final long LONGEST_ITERATION_MILLIS = 1_000;

  /** A fork's time goes to two iterations, and to starting and checking the JVM. */
  private static final int PARTS_OF_A_FORK = 5;

  private static final Duration TIME_TO_REPRODUCE = Duration.ofSeconds(2);

  /** Each actor is interpreted, or compiled by C1 or C2. */
  @Override
  public double weight() {
    return new HardwareTrial(test).weight() * Math.pow(CompileMode.MAX_MODES, test.actors());
  }

  /** jcstress's own time-out of 30 seconds comes first. */
  @Override
  public Duration patience() {
    return Duration.ofSeconds(45);
  }

  @Override
  public Check.Builder sample(Session session, Check.Builder check) throws Exception {
    HardwareTrial unforked = new HardwareTrial(test);
    if (!unforked.fitsMachine()) {
      return unforked.sample(session, check);
    }
    session.progress();
    Forks driver = Forks.probe(new IterationOptions(test, 0));
    List<Fork> forks = driver.all(test.actors());
    if (forks.isEmpty()) {
      return check.inconclusive("jcstress found no JVM configuration and CPUs to run it with");
    }
    Collections.shuffle(forks, new Random(session.seed()));
    int width = driver.width(test.actors());
    long fair = session.deadline().share(width, PARTS_OF_A_FORK * forks.size()).toMillis();
    Options options =
        new IterationOptions(
            test, Math.max(SHORTEST_ITERATION_MILLIS, Math.min(LONGEST_ITERATION_MILLIS, fair)));
    List<String> subject = SubjectProperties.flags(session.subject().spec());
    OutcomeTally tally = new OutcomeTally(test);
    int started = 0;
    int ended = 0;
    while (!(started < forks.size() ? session.suiteDeadline() : session.deadline()).passed()) {
      session.progress();
      List<TestConfig> batch =
          IntStream.range(started, started + width)
              .mapToObj(index -> forks.get(index % forks.size()).config(test, options, subject))
              .toList();
      started += width;
      for (TestResult result : driver.run(batch)) {
        tally.add(result.getCounter());
        check.count("forks", ++ended);
        if (tally.violation().isPresent()) {
          return tally.judge(check).details(describe(result));
        } else if (result.status() != Status.NORMAL || result.isEmpty()) {
          return judgeError(
              check.outcomes(tally.outcomes()).details(describe(result)), result, session);
        }
      }
    }
    return ended < Math.max(started, forks.size())
        ? check
            .outcomes(tally.outcomes())
            .inconclusive(
                "only %d of its %d forks ended within the budget".formatted(ended, forks.size()))
        : tally.judge(check);
  }

  /**
   * A fork reports an exception only as text, which cannot tell the queue's fault from a broken
   * class path. So the test runs here for a moment, where what it throws goes to the watchdog.
   */
  private Check.Builder judgeError(Check.Builder check, TestResult result, Session session)
      throws Exception {
    if (result.status() == Status.TIMEOUT_ERROR) {
      return check
          .fail("hang: the actors had not ended when jcstress timed them out")
          .symptom(Symptom.of(SymptomType.HANG, ""));
    }
    if (result.status() != Status.VM_ERROR) {
      JcstressRunner here = new JcstressRunner(test, TIME_TO_REPRODUCE);
      for (Deadline end = Deadline.after(TIME_TO_REPRODUCE); !end.passed(); ) {
        session.progress();
        here.runIteration(new OutcomeTally(test));
      }
    }
    return check.inconclusive("a fork gave no samples, with jcstress's status " + result.status());
  }

  private static String describe(TestResult result) {
    TestConfig fork = result.getConfig();
    List<String> heading =
        List.of(
            "Compilation: " + CompileMode.description(fork.compileMode, fork.actorNames),
            "JVM flags: " + String.join(" ", fork.jvmArgs));
    return Stream.of(heading, result.getMessages(), result.getVmErr())
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }
}
