package dev.jumpq.harness.faults;

import static dev.jumpq.harness.subject.QueueMethod.PUT;
import static dev.jumpq.harness.subject.QueueMethod.TAKE;
import static dev.jumpq.harness.subject.QueueMethod.TIMED_OFFER;
import static dev.jumpq.harness.subject.QueueMethod.TIMED_POLL;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.CallSites;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One thread waits in a queue that nobody else is using, and must not call {@code Thread.yield}.
 * Beside busy threads a yield lasts a time slice, and no unpark cuts it short. A yield to a thread
 * that is in the middle of a call is another matter, and cannot occur here.
 */
record YieldTrial(QueueMethod call, List<Trait> needs) implements FaultTrial {
  /** Queues that adapt to their traffic wait differently after a long run of elements. */
  private static final List<Integer> RUNS = List.of(0, 100, 2000);

  /** Long enough for a queue that parks at once for short waits to take its usual path. */
  private static final int TIME_OUT_MICROS = 100_000;

  private static final int MOST_EXECUTIONS = 200;
  private static final int CHUNK = 16;
  private static final int CAPACITY = 64;

  static List<YieldTrial> all() {
    return List.of(
        new YieldTrial(TAKE, List.of(Trait.TAKE)),
        new YieldTrial(TIMED_POLL, List.of(Trait.TIMED_POLL)),
        new YieldTrial(PUT, List.of(Trait.PUT, Trait.BOUNDED)),
        new YieldTrial(TIMED_OFFER, List.of(Trait.TIMED_OFFER, Trait.BOUNDED)));
  }

  @Override
  public Property property() {
    return new Property(
        "noYield." + call,
        call
            + " never yields its CPU while it waits, because nothing can wake a thread from that.");
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    Subject subject = session.subject();
    int held = call.offers() ? subject.capacity(CAPACITY) : 0;
    long executions = 0;
    for (int passed : RUNS) {
      Start start = new Start(CHUNK, CAPACITY, passed, held);
      Script waiter = Notation.read(start, call + ":" + TIME_OUT_MICROS);
      // An untimed wait ends as a hang, which is what it should do here.
      CallSites calls =
          CallSites.in(
              ScriptScenarios.unjudged(waiter, List.of(), subject),
              Explorations.pausing(session, Pausing.NONE).withMostExecutions(MOST_EXECUTIONS),
              site -> site.field().equals("Thread.yield"));
      List<Site> yields = calls.found();
      Exploration exploration = calls.exploration();
      if (!yields.isEmpty()) {
        return check
            .fail(
                "%s yields at %s (%s)"
                    .formatted(call, yields.get(0).source(), start.describe(subject)))
            .symptom(new Symptom(SymptomType.WRONG_RESULT, "", yields.get(0).source().method()))
            .details(
                yields.get(0).stack().stream()
                    .map(Frame::toString)
                    .collect(Collectors.joining("\n")));
      }
      if (exploration.coverage() == Exploration.Coverage.UNSUPPORTED) {
        return check.inconclusive("unsupported: " + exploration.limits().get(0).text());
      }
      executions += exploration.executions();
    }
    return check.count("executions", executions).pass();
  }
}
