package dev.jumpq.harness.audit;

import dev.jumpq.audit.Regressions;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * An edit that is more than a mode can break what no small race shows, such as a limit or a {@code
 * finally}. So it also gets the two quick suites that look for that.
 */
public record EditedCode(AuditWorker task, ChildJvm jvm, List<String> jvmArguments) {
  /** They need a few seconds, and end when they are done. */
  private static final Duration TIME = Duration.ofSeconds(40);

  public static boolean isIn(Audit audit) {
    return audit.changes().stream().anyMatch(EditedCode::isEdit);
  }

  /**
   * A check that fails for the same reason in the base passes, and goes to {@code inherited}. One
   * that fails there for another is inconclusive, since the old fault may hide a new one.
   */
  public List<Check> check(Consumer<Check> inherited) throws InterruptedException {
    List<Check> checks = new ArrayList<>(run(task.subjects(), List.of()));
    List<String> failed =
        checks.stream().filter(EditedCode::fails).map(Check::name).distinct().toList();
    for (Check old : failed.isEmpty() ? List.<Check>of() : run(task.inBase(), failed)) {
      checks.replaceAll(
          check -> {
            if (!fails(old) || !fails(check) || !check.key().equals(old.key())) {
              return check;
            } else if (!check.reason().equals(old.reason())) {
              return check.toBuilder()
                  .inconclusive("it fails in the base too, but not alike: " + check.reason())
                  .note("In the base: " + old.reason())
                  .build();
            }
            inherited.accept(check);
            return check.toBuilder()
                .pass()
                .reason(Regressions.INHERITED)
                .note(check.reason())
                .build();
          });
    }
    return checks;
  }

  private static boolean fails(Check check) {
    return check.verdict() == Verdict.FAIL;
  }

  private List<Check> run(List<SubjectSpec> subjects, List<String> names)
      throws InterruptedException {
    return new Verification(
            new Selection(subjects, names, null), jvm, task.seed(), jvmArguments, Progress.SILENT)
        .run(List.of(new ContractSuite(), new FaultsSuite()), Deadline.after(TIME));
  }

  /** Lays a new failure at the door of each change that is more than a mode. */
  public static Audit blame(Audit audit, List<Check> checks) {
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
    return change.kind() != Change.ChangeType.WEAKENED
        && change.kind() != Change.ChangeType.STRENGTHENED;
  }
}
