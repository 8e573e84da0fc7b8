package dev.jumpq.harness.cli;

import dev.jumpq.audit.Sources;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.audit.AuditRun;
import dev.jumpq.harness.audit.AuditWorker;
import dev.jumpq.harness.audit.AuditedBuild;
import dev.jumpq.harness.audit.EditedCode;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.SubjectProbe;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Shard;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jumpq audit}. */
@Command(
    name = "audit",
    description =
        "Say which memory orderings a queue or a library needs, or whether a change does harm.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AuditCommand extends SearchCommand {
  /** The part of the budget that searches may take. The rest is for summing up. */
  private static final double SEARCH_SHARE = 0.95;

  @Mixin private AuditInputs inputs;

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

  @Override
  protected Run execute(Progress progress) throws InterruptedException, IOException {
    SubjectOptions.requirePositive("--depth", depth);
    Deadline end = Deadline.after(budget.time());
    Deadline cutOff = end.cutOff();
    Deadline aim = Deadline.after(end.share(SEARCH_SHARE, 1));
    AuditedBuild build = inputs.build();
    AuditedBuild base = inputs.baseOf(build);
    Shard part = Objects.requireNonNullElse(shard, new Shard(1, 1));
    AuditWorker task =
        new AuditWorker(build, base, inputs.tests(), part, seed, depth, aim.epochMillis());
    ChildJvm jvm = jvm();
    List<String> sourceRoots = sourceRoots(build.classpath());
    Platform platform = probe(build, base, jvm, end);
    AuditRun.Result result =
        new AuditRun(task, new EditedCode(task, jvm, jvmArguments(), aim), progress)
            .run(forTheWorker(jvm.forSearching(platform), task), cutOff);
    Audit audit = result.audit();
    return finish(
        Run.builder()
            .platform(platform)
            .audit(audit == null ? null : Sources.addTo(audit, sourceRoots))
            .seed(seed)
            .budget(budget.text())
            .subjects(build.subjects().stream().map(SubjectSpec::info).toList())
            .assumptions(inputs.assumptions())
            .notes(result.notes())
            .checks(result.checks().stream().map(this::withRerun).toList()),
        sourceRoots);
  }

  /** A comparison ends before the optimising compiler has paid for the core that it takes. */
  private static ChildJvm forTheWorker(ChildJvm jvm, AuditWorker task) {
    boolean isBrief = task.base() != null && task.depth() == 1 && task.tests().chosen().isEmpty();
    return isBrief ? jvm.forBriefWork() : jvm;
  }

  /** One JVM builds the queues of both builds. Only if it fails does a second find out whose. */
  private static Platform probe(
      AuditedBuild build, @Nullable AuditedBuild base, ChildJvm jvm, Deadline end)
      throws InterruptedException {
    if (base == null) {
      return SubjectProbe.probe(jvm, build.subjects(), end);
    }
    try {
      return SubjectProbe.probe(
          jvm, Stream.concat(build.subjects().stream(), base.subjects().stream()).toList(), end);
    } catch (BadInputException refused) {
      requireBaseBuilds(base, jvm, end);
      throw refused;
    }
  }

  private static void requireBaseBuilds(AuditedBuild base, ChildJvm jvm, Deadline end)
      throws InterruptedException {
    // A JVM that cannot start is nobody's queue.
    SubjectProbe.probe(jvm, List.of(), end);
    try {
      SubjectProbe.probe(jvm, base.subjects(), end);
    } catch (BadInputException refused) {
      throw new BadInputException("in --base: " + refused.getMessage(), refused);
    }
  }

  private Check withRerun(Check check) {
    return check.rerun().isEmpty()
        ? check.toBuilder().rerun(commandWithoutOutput()).build()
        : check;
  }
}
