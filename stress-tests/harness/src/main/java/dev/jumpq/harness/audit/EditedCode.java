package dev.jumpq.harness.audit;

import dev.jumpq.harness.contract.ContractSuite;
import dev.jumpq.harness.faults.FaultsSuite;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.Selection;
import dev.jumpq.harness.run.Verification;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.List;

/**
 * An edit that is more than a mode can break what no small race shows, such as a limit or a {@code
 * finally}. So it also gets the two quick suites that look for that.
 */
record EditedCode(AuditWorker.Order order, ChildJvm jvm, List<String> jvmArguments) {
  /** They need a few seconds, and end when they are done. */
  private static final Duration TIME = Duration.ofSeconds(40);

  static boolean isIn(Audit audit) {
    return audit.changes().stream().anyMatch(EditedCode::isEdit);
  }

  /** A check that the base fails too passes, with that as its reason. */
  List<Check> check() throws InterruptedException {
    List<Check> checks = run(order.subjects(), List.of());
    List<String> failed =
        checks.stream().filter(EditedCode::fails).map(Check::name).distinct().toList();
    List<Check.Key> inherited =
        failed.isEmpty()
            ? List.of()
            : run(order.inBase(), failed).stream()
                .filter(EditedCode::fails)
                .map(Check::key)
                .toList();
    return checks.stream()
        .map(
            check ->
                fails(check) && inherited.contains(check.key())
                    ? check.toBuilder()
                        .pass()
                        .reason(Regressions.INHERITED)
                        .note(check.reason())
                        .build()
                    : check)
        .toList();
  }

  private static boolean fails(Check check) {
    return check.verdict() == Verdict.FAIL;
  }

  private List<Check> run(List<SubjectSpec> subjects, List<String> names)
      throws InterruptedException {
    return new Verification(
            new Selection(subjects, names, null), jvm, order.seed(), jvmArguments, Progress.SILENT)
        .run(List.of(new ContractSuite(), new FaultsSuite()), Deadline.after(TIME));
  }

  /** Lays a new failure at the door of each change that is more than a mode. */
  static Audit blame(Audit audit, List<Check> checks) {
    return checks.stream()
        .filter(EditedCode::fails)
        .findFirst()
        .map(
            failure ->
                new Audit(
                    audit.sites(),
                    null,
                    audit.base(),
                    audit.changes().stream().map(change -> blame(change, failure)).toList(),
                    audit.sources()))
        .orElse(audit);
  }

  private static Change blame(Change change, Check failure) {
    return !isEdit(change) || change.verdict() == Verdict.FAIL
        ? change
        : new Change(
            change.kind(),
            change.before(),
            change.after(),
            Verdict.FAIL,
            "%s fails: %s".formatted(failure.name(), failure.reason()),
            failure.traces().stream().findFirst().orElse(null),
            false);
  }

  private static boolean isEdit(Change change) {
    return change.kind() != Change.Kind.WEAKENED && change.kind() != Change.Kind.STRENGTHENED;
  }
}
