package dev.jumpq.harness.audit;

import dev.jumpq.audit.AuditTarget;
import dev.jumpq.audit.Build;
import dev.jumpq.audit.ChangeAudit;
import dev.jumpq.audit.FullAudit;
import dev.jumpq.audit.UnweakenedRun;
import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work of {@code audit} in a child JVM.
 *
 * @param base the class path to compare with; empty for a full audit
 */
public record AuditWorker(
    List<SubjectSpec> subjects, List<String> base, long seed, int depth, long endEpochMillis)
    implements ChildTask<AuditWorker.Update> {
  /**
   * What has been found since the last message. The one with the audit is the last.
   *
   * @param stage what comes next
   */
  public record Update(
      String stage, List<Check> checks, List<String> notes, @Nullable Audit audit) {
    static Update next(String stage) {
      return new Update(stage, List.of(), List.of(), null);
    }
  }

  /** Shapes of one queue share their sites. */
  public String label() {
    return subjects.size() == 1 ? subjects.get(0).name() : "";
  }

  public boolean hasBase() {
    return !base.isEmpty();
  }

  public List<SubjectSpec> inBase() {
    return subjects.stream().map(subject -> subject.withClasspath(base)).toList();
  }

  @Override
  public Class<Update> messageType() {
    return Update.class;
  }

  @Override
  public void run(Consumer<Update> parent) {
    Deadline end = Deadline.atEpochMillis(endEpochMillis);
    Probes probes = new Probes(subjects, seed, depth);
    Build build = new Build(probes.target(), seed, end::passed);
    parent.accept(new Update("scenarios", probes.unfit, List.of(), null));
    UnweakenedRun unweakenedRun = new UnweakenedRun(build);
    if (!hasBase()) {
      parent.accept(new Update("", unweakenedRun.checks(), List.of(), null));
      Audit audit =
          new FullAudit(build, unweakenedRun, stage -> parent.accept(Update.next(stage))).result();
      parent.accept(new Update("", List.of(), List.of(), audit));
    } else {
      parent.accept(Update.next("base"));
      AuditTarget old = new Probes(inBase(), seed, depth).target();
      ChangeAudit changes =
          new ChangeAudit(build, unweakenedRun, new Build(old, seed, end::passed));
      Audit audit = changes.result(String.join(File.pathSeparator, base));
      parent.accept(
          new Update(
              "", changes.regressions.checks(), changes.regressions.inheritedFaults(), audit));
    }
  }
}
