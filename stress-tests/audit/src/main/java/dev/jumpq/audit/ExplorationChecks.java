package dev.jumpq.audit;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Judgement;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.ModelName;
import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Search;
import dev.jumpq.reports.model.SourceLine;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Trace;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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
    return of(check, List.of(exploration), false, Symptoms::exactly);
  }

  /** For explorations that decide one property together. */
  public static Check.Builder of(Check.Builder check, List<Exploration> explorations) {
    return of(check, explorations, true, Symptoms::exactly);
  }

  /**
   * For scenarios of which the next run may meet another first.
   *
   * @param anomaly names what is wrong with a rejected history, apart from its scenario
   */
  public static Check.Builder ofGenerated(
      Check.Builder check, List<Exploration> explorations, Function<Violation, String> anomaly) {
    return of(check, explorations, true, violation -> Symptoms.inAnyScenario(violation, anomaly));
  }

  /** {@code named} says whether an exploration's name tells the state in which it starts. */
  private static Check.Builder of(
      Check.Builder check,
      List<Exploration> explorations,
      boolean named,
      Function<Violation, Symptom> symptom) {
    long executions = explorations.stream().mapToLong(Exploration::executions).sum();
    check.count(Check.EXECUTIONS, executions).bound(bound(explorations));
    check.count(
        "dead ends", explorations.stream().mapToLong(each -> each.effort().deadEnds()).sum());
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
    List<Violation> violations = Exploration.violationsOf(explorations);
    for (Violation violation : violations.subList(0, Math.min(violations.size(), MOST_TRACES))) {
      check.trace(
          trace(violation, step -> false).withStart(named ? nameOf(violation, explorations) : ""));
    }
    explorations.stream().findFirst().ifPresent(each -> check.searchedModel(nameOf(each.model())));
    if (!violations.isEmpty()) {
      Violation.Reach reach = Exploration.reachOf(violations);
      check.model(nameOf(reach.model())).note(reach.note());
      check.symptoms(violations.stream().map(symptom).distinct().toList());
      check.clues(Symptoms.cluesOf(violations.get(0)));
      Symptoms.undecided(explorations).forEach(check::symptom);
    }
    Judgement judgement = Judgement.of(explorations);
    return switch (judgement.result()) {
      case VIOLATED -> check.fail(judgement.reason());
      case INCONCLUSIVE -> check.inconclusive(judgement.reason());
      case PASSED_IN_PART, PASSED_EXHAUSTIVELY -> check.pass();
    };
  }

  private static ModelName nameOf(MemoryModel model) {
    return ModelName.valueOf(model.name());
  }

  private static String nameOf(Violation violation, List<Exploration> explorations) {
    return explorations.stream()
        .filter(each -> each.violations().contains(violation))
        .map(Exploration::name)
        .findFirst()
        .orElseThrow();
  }

  /** The least bound of the searches that the budget cut short, if each of them has one. */
  private static @Nullable Integer bound(List<Exploration> explorations) {
    int least =
        explorations.stream()
            .filter(each -> each.hasLimit(Limit.Cause.BUDGET))
            .mapToInt(each -> each.effort().bound().orElse(-1))
            .min()
            .orElse(-1);
    return least < 0 ? null : least;
  }

  /** Highlights the chosen steps, besides those where a thread throws or sticks. */
  static Trace trace(Violation violation, Predicate<Step> chosen) {
    // A thread that only spells the outcome, or was never started, needs no column.
    List<Integer> threads =
        violation.steps().stream().map(Step::thread).distinct().sorted().toList();
    return new Trace(
        violation.headline(),
        "",
        violation.initial(),
        threads.stream().map(violation.threads()::get).toList(),
        threads.stream().map(violation::callsOf).toList(),
        violation.steps().stream()
            .map(step -> row(step, threads.indexOf(step.thread()), chosen.test(step)))
            .toList());
  }

  private static Trace.Step row(Step step, int column, boolean chosen) {
    boolean fatal = step.kind() == Step.StepType.THROW || step.kind() == Step.StepType.STUCK;
    Frame origin = step.site().origin();
    boolean placed = !step.marksCall();
    return new Trace.Step(
        column,
        step.text(),
        placed ? origin.place() : "",
        placed ? step.site().context() : "",
        placed && origin.line() > 0 && !origin.file().isEmpty()
            ? new SourceLine(origin.sourcePath(), origin.line())
            : null,
        step.modeLabel(),
        step.readsFrom() >= 0 ? step.readsFrom() : null,
        step.stale(),
        step.stale() ? step.missed() : null,
        0,
        chosen || fatal,
        step.folded() && !chosen);
  }
}
