package dev.jumpq.harness.ports;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.soak.ReplayedTrial;
import dev.jumpq.harness.soak.Setup;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Runs the litmus tests and the soak's rounds under ThreadSanitizer. */
final class OrderingTrial implements PortTrial {
  private static final Property PROPERTY =
      new Property(
          "ordering.dataRaces",
          "What a producer writes plainly before its offer happens before the consumer reads it, and"
              + " the port's own plain accesses do not race. ThreadSanitizer judges that on any CPU.");

  private static final int SAMPLES = 200;

  /** With fewer elements passed from one running thread to another, too little has been shown. */
  private static final int LEAST_HANDOVERS = 200;

  private static final int LEAST_ROUNDS = 8;
  private static final Duration EXTENSION = Duration.ofSeconds(5);

  @Override
  public Property property() {
    return PROPERTY;
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) throws Exception {
    SubjectSpec spec = session.subject().spec();
    List<String> prebuilt = PortBuild.prebuiltFilesOf(spec);
    if (!prebuilt.isEmpty()) {
      return check.inconclusive(
          "ThreadSanitizer cannot see the atomics in a prebuilt library, %s; only C and C++ sources show whether the orderings hold"
              .formatted(Path.of(prebuilt.get(0)).getFileName()));
    }
    session.progress();
    PortBuild.Sanitized build;
    try {
      // The run ends this JVM, and the compiler with it, once the suite has no time left.
      build = PortBuild.sanitized(spec, Deadline.after(patience()));
    } catch (BadInputException noSanitizer) {
      return check
          .inconclusive(
              "the compiler cannot build the port with ThreadSanitizer (-fsanitize=thread)")
          .details(String.valueOf(noSanitizer.getMessage()));
    }
    if (build.assembly().isPresent()) {
      return check.inconclusive(
          "ThreadSanitizer cannot see into inline assembly, such as '%s'; build the port with the language's atomics"
              .formatted(build.assembly().get()));
    }
    JobEnding control = build.driver().run(deliberateRace(), session.deadline(), session::progress);
    if (!control.answers().raced()) {
      return check
          .inconclusive("ThreadSanitizer does not work here: it missed a deliberate race")
          .details(control.evidence());
    }
    new Search(session, build, check).run();
    return check;
  }

  private static PortJob deliberateRace() {
    PortJob.Lane idle = new PortJob.Lane("idle", List.of());
    PortJob.Lane writer = new PortJob.Lane("writer", List.of(PortCall.of(PortFunction.RACE)));
    return new PortJob(List.of(idle, writer, writer, idle), SAMPLES, false, 0, 0);
  }

  private static final class Search {
    private final Session session;
    private final PortBuild.Sanitized build;
    private final Check.Builder check;
    private final SplittableRandom random;
    private long runs;
    private long handovers;

    /** Whether a race was reported after a fence. Another run may still race without one. */
    private boolean doubted;

    Search(Session session, PortBuild.Sanitized build, Check.Builder check) {
      this.session = session;
      this.build = build;
      this.check = check;
      random = new SplittableRandom(session.seed());
    }

    void run() throws InterruptedException, ReflectiveOperationException {
      Subject subject = session.subject();
      Port port = Port.of(subject);
      for (LitmusTest test : LitmusCalls.tests()) {
        if (subject.lacks(test.needs()).isEmpty()
            && !test.isRuledOut(session.check(PROPERTY))
            && decides(
                test.property().name(),
                new LitmusCalls(test, port).job(SAMPLES, random.nextInt()))) {
          return;
        }
      }
      Deadline extended = Deadline.after(session.deadline().left().plus(EXTENSION));
      for (int round = 0; wantsRound(round, extended); round++) {
        boolean closes = port.has(PortFunction.CLOSE) && random.nextInt(4) == 0;
        ReplayedTrial.Plan plan =
            new ReplayedTrial.Plan(Setup.random(subject, random), false, closes, random.nextLong());
        if (decides("a round of the soak", new PortRounds(port, plan).job())) {
          return;
        }
      }
      if (doubted || build.hasFences()) {
        check.inconclusive(
            "the port uses stand-alone fences, which ThreadSanitizer does not model, so "
                + (doubted
                    ? "the race that it reports may be no race"
                    : "the lack of a report says nothing about them"));
      } else if (handovers < LEAST_HANDOVERS) {
        check.inconclusive("only " + handovers + " elements passed between running threads");
      } else {
        check.pass();
      }
    }

    private boolean wantsRound(int round, Deadline extended) {
      boolean enough = round >= LEAST_ROUNDS && (handovers >= LEAST_HANDOVERS || doubted);
      return !(enough ? session.deadline() : extended).passed();
    }

    /** Runs a job, and returns whether that gave the check its verdict. */
    private boolean decides(String scenario, PortJob job) throws InterruptedException {
      JobEnding ending = build.driver().run(job, session.deadline(), session::progress);
      Answers answers = ending.answers();
      // A litmus test may poll what its own thread or its set-up has offered.
      handovers += job.samples() == 1 ? handovers(answers) : 0;
      check.count("runs", ++runs).count("elements", handovers);
      if (answers.raced() && answers.fenced()) {
        doubted = true;
        check.details(ending.evidence());
        return false;
      } else if (answers.raced()) {
        check
            .fail(
                "ThreadSanitizer found a data race in "
                    + scenario
                    + ": an ordering is too weak or missing")
            .details(ending.evidence())
            .note(
                "In driver.c, perform writes a payload before its offer, and identify reads it after its poll.")
            .symptom(Symptom.of(SymptomType.WRONG_RESULT, "data race"));
        return true;
      } else if (!ending.finished()) {
        ending.explain(check).note("That was in " + scenario + ", under ThreadSanitizer.");
        return true;
      }
      return false;
    }

    /** The polls that got an element while the producers ran. */
    private static long handovers(Answers answers) {
      return IntStream.range(1, answers.job.lanes().size() - 1)
          .boxed()
          .flatMap(lane -> answers.returned(lane, 0))
          .filter(place -> answers.call(place).function() == PortFunction.POLL)
          .filter(place -> answers.value(place) > 0)
          .count();
    }
  }
}
