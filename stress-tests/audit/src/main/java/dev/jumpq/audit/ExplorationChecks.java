package dev.jumpq.audit;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Judgement;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Search;
import dev.jumpq.reports.model.Trace;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns explorations into the verdict, counts, notes and counterexamples of a check. */
public final class ExplorationChecks {
  private static final int MOST_TRACES = 3;
  private static final int MOST_NOTES = 8;

  private ExplorationChecks() {}

  /** For one jcstress test, with its outcomes. */
  public static Check.Builder ofTest(Check.Builder check, Exploration exploration) {
    check.outcomes(
        exploration.outcomes().stream()
            .map(
                each ->
                    new Outcome(
                        each.id(),
                        Expect.valueOf(each.expectation().name()),
                        each.count(),
                        each.description()))
            .toList());
    return of(check, List.of(exploration));
  }

  /** For explorations that decide one property together. */
  public static Check.Builder of(Check.Builder check, List<Exploration> explorations) {
    long executions = explorations.stream().mapToLong(Exploration::executions).sum();
    check.count(Check.EXECUTIONS, executions);
    explorations.stream()
        .flatMap(each -> each.notes().stream())
        .distinct()
        .limit(MOST_NOTES)
        .forEach(check::note);
    List<Exploration.Coverage> coverages =
        explorations.stream().map(Exploration::coverage).distinct().toList();
    if (executions > 0 && !coverages.contains(Exploration.Coverage.UNSUPPORTED)) {
      check.search(
          coverages.equals(List.of(Exploration.Coverage.EXHAUSTIVE))
              ? Search.EXHAUSTIVE
              : Search.SAMPLED);
    }
    Exploration.violationsOf(explorations).stream()
        .limit(MOST_TRACES)
        .forEach(
            violation ->
                check.trace(trace(violation, step -> false, step -> step.site().source().place())));
    Judgement judgement = Judgement.of(explorations);
    return switch (judgement.result()) {
      case VIOLATED -> check.fail(judgement.reason());
      case INCONCLUSIVE -> check.inconclusive(judgement.reason());
      case PASSED_IN_PART, PASSED_EXHAUSTIVELY -> check.pass();
    };
  }

  /** Highlights the chosen steps, besides those where a thread throws or sticks. */
  static Trace trace(Violation violation, Predicate<Step> chosen, Function<Step, String> location) {
    // The last thread may only spell the outcome, and then needs no column.
    int lastThread = violation.steps().stream().mapToInt(Step::thread).max().orElse(0);
    return new Trace(
        violation.headline(),
        violation.threads().subList(0, lastThread + 1),
        violation.steps().stream()
            .map(step -> row(step, chosen.test(step), location.apply(step)))
            .toList());
  }

  private static Trace.Step row(Step step, boolean chosen, String location) {
    boolean fatal = step.kind() == Step.StepType.THROW || step.kind() == Step.StepType.STUCK;
    boolean mark = step.kind() == Step.StepType.CALL || step.kind() == Step.StepType.RETURN;
    Integer source = step.readsFrom() >= 0 ? step.readsFrom() : null;
    return new Trace.Step(
        step.thread(),
        step.text(),
        mark ? "" : location,
        step.modeLabel(),
        source,
        step.stale(),
        0,
        chosen || fatal);
  }
}
