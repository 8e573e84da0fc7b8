package dev.jumpq.explorer.search;

import dev.jumpq.explorer.Expectation;
import dev.jumpq.explorer.Outcome;
import dev.jumpq.explorer.Violation;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts and grades the executions of one driver. */
final class Tally {
  /** How often an outcome has occurred, and what was declared of it. */
  static final class Count {
    final Outcome declaration;
    long times;

    Count(Outcome declaration) {
      this.declaration = declaration;
    }
  }

  final Map<String, Count> outcomes = new HashMap<>();
  long executions;

  private final Referee referee;
  private final Findings findings;
  private final @Nullable Histories histories;
  private final boolean termination;

  Tally(Referee referee, Findings findings) {
    this.referee = referee;
    this.findings = findings;
    histories = findings.bench == null ? null : new Histories(findings.bench);
    termination = referee instanceof Referee.Declared declared && declared.test().isTermination();
  }

  /** Takes an execution in which no thread moves. */
  void record(Execution execution) {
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
        findings.runaway(execution.nodes[runaway]);
      }

      return;
    }
    Axioms axioms = execution.graph.lateSynchronizations > 0 ? new Axioms(execution.graph) : null;
    if (axioms != null && !axioms.hold()) {
      return;
    } else if (ending == Execution.Ending.HANG && execution.guards.areExhausted()) {
      findings.runaway(execution.guards.expiries.get(0).node());
      return;
    }
    executions++;
    if (termination && !execution.isUnfinished(1)) {
      boolean stale = execution.isUnfinished(0) && execution.isStuck(0);
      grade(
          execution,
          stale ? "STALE" : ending == Execution.Ending.EXCEPTION ? "ERROR" : "TERMINATED");
    } else if (ending == Execution.Ending.EXCEPTION) {
      findings.report(Violation.Kind.EXCEPTION, exception(execution), execution);
    } else if (ending == Execution.Ending.HANG) {
      findings.report(Violation.Kind.HANG, hang(execution), execution);
    } else if (histories != null) {
      judge(
          execution,
          histories.verdictOn(execution, axioms == null ? event -> event.before : axioms::before));
    } else {
      grade(execution, execution.nodes[execution.threads - 1].op.text());
    }
  }

  private void grade(Execution execution, String id) {
    Count count = outcomes.get(id);
    if (count == null) {
      count = new Count(((Referee.Declared) referee).test().declarationOf(id));
      outcomes.put(id, count);
    }
    count.times++;
    if (count.declaration.expectation().fails()) {
      findings.report(Violation.Kind.FORBIDDEN_OUTCOME, id, execution);
    }
  }

  private void judge(Execution execution, Histories.Verdict verdict) {
    Expectation expectation =
        verdict.problem().isPresent() ? Expectation.FORBIDDEN : Expectation.ACCEPTABLE;
    outcomes.computeIfAbsent(verdict.id(), id -> new Count(new Outcome(id, expectation, "", 0)))
        .times++;
    if (verdict.problem().isPresent()) {
      findings.report(Violation.Kind.REJECTED_HISTORY, verdict.problem().get(), execution);
    }
  }

  private static String exception(Execution execution) {
    int thread = 0;
    while (execution.nodes[thread].type != Op.Type.THROWN) {
      thread++;
    }
    Op op = execution.nodes[thread].op;
    return name(execution, thread) + " throws " + op.text() + " at " + op.access().site.source();
  }

  private static String hang(Execution execution) {
    List<String> waits = new ArrayList<>();
    for (int thread = 0; thread < execution.threads; thread++) {
      if (execution.isUnfinished(thread)) {
        Op op = execution.waitsAt(thread).op;
        waits.add(
            name(execution, thread)
                + " "
                + Trace.waiting(execution, thread)
                + " at "
                + op.access().site.source());
      }
    }
    return String.join("; ", waits);
  }

  private static String name(Execution execution, int thread) {
    return execution.machine.program().names().get(thread);
  }
}
