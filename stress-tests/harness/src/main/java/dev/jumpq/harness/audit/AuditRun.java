package dev.jumpq.harness.audit;

import dev.jumpq.audit.ChangeAudit;
import dev.jumpq.audit.FullAudit;
import dev.jumpq.harness.audit.AuditWorker.Findings;
import dev.jumpq.harness.audit.AuditWorker.Update;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an audit's worker, and beside it the suites that edited code needs. */
public final class AuditRun {
  /** What a whole audit found. */
  public record Result(List<Check> checks, List<String> notes, @Nullable Audit audit) {}

  private final AuditWorker task;
  private final EditedCode suites;
  private final Progress progress;
  private Findings findings = Findings.NONE;
  private boolean pastHeadStart;
  private boolean finished;
  private String stuck = "";

  public AuditRun(AuditWorker task, EditedCode suites, Progress progress) {
    this.task = task;
    this.suites = suites;
    this.progress = progress;
  }

  /** The worker is killed at {@code cutOff}. */
  public Result run(ChildJvm jvm, Deadline cutOff) throws InterruptedException {
    List<Check> checks = new ArrayList<>();
    try {
      ChildJvm.Ending ending = jvm.run(task, this::hear, cutOff.left());
      if (!finished) {
        checks.add(unfinished(ending));
      }
    } catch (EditedCode.Settled failed) {
      // Every change is harmful, and the worker has been stopped.
      findings = new Findings(List.of(), List.of(), findings.audit(), findings.edits());
    }
    checks.addAll(findings.checks());
    if (needsSuites()) {
      suites.runContract(progress);
      suites.runTheRest(progress);
    }
    checks.addAll(suites.checks);
    checks.removeIf(this::isAnotherShards);
    List<String> notes =
        Stream.concat(findings.notes().stream(), suites.notes.stream()).distinct().toList();
    Audit found = findings.audit();
    if (found == null) {
      return new Result(checks, notes, null);
    }
    Audit audit = suites.judge(found, findings.edits());
    checks.addAll(0, verdicts(audit));
    return new Result(checks, notes, audit);
  }

  /** The contract is quick, and catches many faulty edits. The worker goes on meanwhile. */
  private void hear(Update update) {
    findings = update.findings() == null ? findings : update.findings();
    stuck = update.stuck();
    finished = update.stage().isEmpty() && stuck.isEmpty();
    pastHeadStart |= update.pastHeadStart();
    if (pastHeadStart && needsSuites()) {
      suites.runContract(progress);
      if (suites.hasFailed() && !findings.edits().contains(false)) {
        throw new EditedCode.Settled();
      }
    }
    if (!update.stage().isEmpty()) {
      progress.stage(update.stage());
    }
  }

  private boolean needsSuites() {
    return !task.build().subjects().isEmpty()
        && findings.edits().contains(true)
        && !suites.hasFailed()
        && findings.checks().stream().noneMatch(AuditRun::fails);
  }

  private Check unfinished(ChildJvm.Ending ending) {
    Check.Builder check =
        Check.builder(FullAudit.SUITE, "orderings", task.label())
            .description("The audit runs to its end.");
    return (stuck.isEmpty()
            ? ending.explain(check)
            : check.inconclusive("the set-up of a scenario did not return").details(stuck))
        .build();
  }

  private List<Check> verdicts(Audit audit) {
    return task.base() == null
        ? audit.sites().stream().map(site -> FullAudit.check(site, task.label())).toList()
        : audit.changes().stream().map(change -> ChangeAudit.check(change, task.label())).toList();
  }

  /** Each shard runs the scenarios, and only one reports that they passed. */
  private boolean isAnotherShards(Check check) {
    return (check.verdict() == Verdict.PASS || check.unsupported())
        && !task.shard().holds(check.name().hashCode());
  }

  static boolean fails(Check check) {
    return check.verdict() == Verdict.FAIL;
  }
}
