package dev.jumpq.harness.cli;

import dev.jumpq.audit.ChangeAudit;
import dev.jumpq.audit.FullAudit;
import dev.jumpq.audit.Regressions;
import dev.jumpq.audit.Sources;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.audit.AuditWorker;
import dev.jumpq.harness.audit.AuditWorker.Update;
import dev.jumpq.harness.audit.EditedCode;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.SubjectProbe;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jumpq audit}. */
@Command(
    name = "audit",
    description =
        "Say which memory orderings a queue needs, or whether a change to them does harm.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class AuditCommand extends ResultCommand {
  /** For the worker to sum up what it has, once the budget has run out. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  @Mixin private SubjectOptions subjectOptions;

  @Option(
      names = "--base",
      paramLabel = "CP",
      description = "An earlier build of the same queue. Judges only what has changed since.")
  private @Nullable String base;

  @Option(
      names = "--sources",
      paramLabel = "PATH",
      description = "Folders and jars with the queue's sources (default: beside its classes).")
  private @Nullable String sources;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      defaultValue = "10m",
      description =
          "The longest that it may take; it ends when it is done (default: ${DEFAULT-VALUE}).")
  private Budget budget;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of generated scenarios (default: 1).")
  private long seed = 1;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description =
          "N times as many generated scenarios, and above 1 also larger ones (default: 1).")
  private int depth = 1;

  @Mixin private JvmOptions jvmOptions;

  private final List<Check> checks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable Audit audit;

  @Override
  protected Run execute(Progress progress) throws InterruptedException, IOException {
    if (depth < 1) {
      throw new BadInputException("--depth must be at least 1, not " + depth);
    }
    Deadline end = Deadline.after(budget.time());
    List<SubjectSpec> subjects = subjectOptions.subjects();
    List<String> sourceRoots = sourceRoots(subjects.get(0).classpath());
    AuditWorker task = new AuditWorker(subjects, baseClasspath(), seed, depth, end.epochMillis());
    ChildJvm jvm = jvmOptions.jvm();
    Run.Builder run = Run.builder().platform(SubjectProbe.probe(jvm, subjects));
    requireBaseLoads(task, jvm);
    ChildJvm.Ending ending =
        jvm.withDefaults(List.of("-XX:+UseParallelGC"))
            .run(task, update -> hear(update, progress), end.left().plus(GRACE));
    Audit found = audit;
    if (found == null) {
      checks.add(ending.explain(Check.builder(FullAudit.SUITE, "orderings", task.label())).build());
    } else {
      run.audit(Sources.addTo(conclude(found, task, jvm, progress), sourceRoots));
    }
    return finish(
        run.seed(seed)
            .budget(budget.text())
            .subjects(subjects.stream().map(SubjectSpec::info).toList())
            .notes(notes.stream().distinct().toList())
            .checks(checks.stream().map(this::withRerun).toList()));
  }

  private List<String> baseClasspath() {
    List<String> classpath = base == null ? List.of() : Classpaths.parse("--base", base);
    if (base != null && classpath.isEmpty()) {
      throw new BadInputException(
          "--base is empty; give the jar or class folder of the earlier build");
    }
    return classpath;
  }

  private List<String> sourceRoots(List<String> classpath) {
    if (sources != null) {
      return Classpaths.parse("--sources", sources);
    }
    return classpath.equals(OwnQueue.classpath())
        ? List.of(System.getProperty("jumpq.sources", ""))
        : Sources.beside(classpath);
  }

  private static void requireBaseLoads(AuditWorker task, ChildJvm jvm) throws InterruptedException {
    try {
      if (task.hasBase()) {
        SubjectProbe.probe(jvm, task.inBase());
      }
    } catch (BadInputException refused) {
      throw new BadInputException("in --base: " + refused.getMessage(), refused);
    }
  }

  private void hear(Update update, Progress progress) {
    checks.addAll(update.checks());
    notes.addAll(update.notes());
    audit = update.audit();
    if (!update.stage().isEmpty()) {
      progress.stage(update.stage());
    }
  }

  /** Puts a check for each site or change in front of those for the scenarios. */
  private Audit conclude(Audit found, AuditWorker task, ChildJvm jvm, Progress progress)
      throws InterruptedException {
    if (!task.hasBase()) {
      checks.addAll(
          0, found.sites().stream().map(site -> FullAudit.check(site, task.label())).toList());
      return found;
    }
    Audit judged = found;
    if (EditedCode.isIn(found)
        && checks.stream().noneMatch(check -> check.verdict() == Verdict.FAIL)) {
      progress.stage("contract and faults");
      List<Check> more =
          new EditedCode(task, jvm, jvmOptions.arguments())
              .check(old -> notes.add(Regressions.describeInherited(old.name(), old.reason())));
      checks.addAll(more);
      judged = EditedCode.blame(found, more);
    }
    checks.addAll(
        0,
        judged.changes().stream().map(change -> ChangeAudit.check(change, task.label())).toList());
    return judged;
  }

  private Check withRerun(Check check) {
    return check.rerun().isEmpty()
        ? check.toBuilder().rerun(commandWithoutOutput()).build()
        : check;
  }
}
