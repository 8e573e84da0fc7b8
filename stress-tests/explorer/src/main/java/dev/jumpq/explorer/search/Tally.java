package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Expectation;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.explorer.vm.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts and grades the executions of one driver. */
final class Tally {
  /** Begins the id under which outcomes are counted once there is no room to list more. */
  private static final String UNLISTED = "others";

  /** How often an outcome has occurred, and what was declared of it. */
  static final class Count {
    final OutcomeCount declaration;
    long times;

    Count(OutcomeCount declaration) {
      this.declaration = declaration;
    }
  }

  final Map<String, Count> outcomes = new HashMap<>();
  long executions;

  /** Points at which no thread could go on, and which turned out to be no execution. */
  long deadEnds;

  /** The executions below the states that were merged with others. */
  long merged;

  private boolean inDoubt;

  private final Referee referee;
  private final Findings findings;
  private final @Nullable Histories histories;
  private final int awaited;

  Tally(Referee referee, Findings findings) {
    this.referee = referee;
    this.findings = findings;
    histories = findings.bench == null ? null : new Histories(findings.bench);
    awaited = referee instanceof Referee.Declared declared ? declared.awaited() : -1;
  }

  /** Adds two counts, and stops at the largest number. */
  static long sum(long count, long more) {
    return count + more < 0 ? Long.MAX_VALUE : count + more;
  }

  /** Counts a dead end, unless an execution or an expiry comes of it. */
  void noteStandstill() {
    deadEnds++;
    inDoubt = true;
  }

  void noteProgress() {
    deadEnds -= inDoubt ? 1 : 0;
    inDoubt = false;
  }

  /** Takes an execution in which no thread moves. */
  void record(Execution execution) {
    if (execution.predictions != null) {
      recordJustified(execution, execution.predictions);
      return;
    }
    for (int thread = 0; thread < execution.threads; thread++) {
      if (execution.nodes[thread].type == Op.Type.UNSUPPORTED && execution.hasStarted(thread)) {
        findings.unsupported(execution.nodes[thread]);
        return;
      }
    }
    Execution.Ending ending = execution.ending();
    if (ending == Execution.Ending.UNFINISHED) {
      int runaway = execution.runaway();
      if (runaway >= 0) {
        Findings.runaway(execution, execution.nodes[runaway]);
      }

      return;
    }
    Axioms axioms = execution.graph.lateSynchronizations > 0 ? new Axioms(execution.graph) : null;
    if (axioms != null && !axioms.hold()) {
      return;
    } else if (ending == Execution.Ending.HANG && execution.guards.areExhausted()) {
      Findings.runaway(execution, execution.guards.expiries.get(0).node());
      return;
    }
    count(execution, ending, axioms);
  }

  /** What a wrong prediction leads to is nothing that the program does, so it is no limit. */
  private void recordJustified(Execution execution, Predictions predictions) {
    Execution.Ending ending = execution.ending();
    if (predictions.areAllMade()
        && ending != Execution.Ending.UNFINISHED
        && !(ending == Execution.Ending.HANG && execution.guards.areExhausted())) {
      new Justification(execution, predictions.made)
          .forEach(axioms -> count(execution, ending, axioms));
    }
  }

  private void count(Execution execution, Execution.Ending ending, @Nullable Axioms axioms) {
    executions++;
    noteProgress();
    List<Integer> waiting =
        ending == Execution.Ending.COMPLETE
            ? List.of()
            : IntStream.range(0, execution.threads)
                .filter(
                    thread -> execution.isUnfinished(thread) && !execution.nodes[thread].background)
                .boxed()
                .toList();
    if (awaited >= 0 && waiting.stream().allMatch(thread -> thread == awaited)) {
      boolean stale = !waiting.isEmpty() && execution.isStuck(awaited);
      grade(
          execution,
          stale ? Referee.STALE : ending == Execution.Ending.EXCEPTION ? "ERROR" : "TERMINATED");
    } else if (ending == Execution.Ending.EXCEPTION) {
      reportException(execution);
    } else if (ending == Execution.Ending.HANG) {
      reportHang(execution, waiting);
    } else if (histories != null) {
      judge(
          execution,
          histories.verdictOn(execution, axioms == null ? event -> event.before : axioms::before));
    } else {
      grade(execution, execution.nodes[execution.machine.program().lastDeclared()].op.text());
    }
  }

  private void grade(Execution execution, String id) {
    Count count = outcomes.get(id);
    if (count == null) {
      OutcomeCount declaration = ((Referee.Declared) referee).declarations().apply(id);
      boolean listed = declaration.id().equals(id) || findings.admitsOutcome();
      String row = listed ? id : (UNLISTED + " " + declaration.id()).strip();
      count = outcomes.computeIfAbsent(row, unused -> new Count(declaration));
    }
    count.times++;
    if (count.declaration.expectation().fails()) {
      report(
          new Violation.Identity(Violation.ViolationType.FORBIDDEN_OUTCOME, List.of(), id),
          id,
          execution);
    }
  }

  private void judge(Execution execution, Histories.Verdict verdict) {
    Expectation expectation =
        verdict.problem().isPresent() ? Expectation.FORBIDDEN : Expectation.ACCEPTABLE;
    boolean listed = outcomes.containsKey(verdict.id()) || findings.admitsOutcome();
    String unlisted = verdict.problem().isPresent() ? UNLISTED + " (rejected)" : UNLISTED;
    outcomes.computeIfAbsent(
            listed ? verdict.id() : unlisted,
            id -> new Count(new OutcomeCount(id, expectation, "", 0)))
        .times++;
    if (verdict.problem().isPresent()) {
      report(
          new Violation.Identity(Violation.ViolationType.REJECTED_HISTORY, List.of(), verdict.id()),
          verdict.problem().get(),
          execution);
    }
  }

  private void reportException(Execution execution) {
    int thread = 0;
    while (execution.nodes[thread].type != Op.Type.THROWN) {
      thread++;
    }
    Op op = execution.nodes[thread].op;
    report(
        new Violation.Identity(Violation.ViolationType.EXCEPTION, List.of(thread), op.text()),
        name(execution, thread)
            + " throws "
            + op.text()
            + " at "
            + op.access().site.describeOrigin(),
        execution);
  }

  private void reportHang(Execution execution, List<Integer> waiting) {
    String summary =
        waiting.stream()
            .map(
                thread ->
                    "%s %s at %s"
                        .formatted(
                            name(execution, thread),
                            TraceSteps.waiting(execution, thread),
                            execution.waitsAt(thread).op.access().site.describeOrigin()))
            .collect(Collectors.joining("; "));
    report(new Violation.Identity(Violation.ViolationType.HANG, waiting, ""), summary, execution);
  }

  private void report(Violation.Identity identity, String summary, Execution execution) {
    execution.dependOnAll();
    findings.report(identity, summary, execution);
  }

  private static String name(Execution execution, int thread) {
    return execution.machine.program().names().get(thread);
  }
}
