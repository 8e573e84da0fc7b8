package dev.jumpq.harness.cli;

import dev.jumpq.harness.explore.ExploreWorker;
import dev.jumpq.harness.explore.Turns;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.ProgramName;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.SubjectProbe;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.reports.model.Baseline;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jumpq explore}. */
@Command(
    name = "explore",
    description = "Find every outcome of compiled jcstress tests under weak memory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExploreCommand extends SearchCommand {
  @Option(
      names = "--classpath",
      required = true,
      paramLabel = "CP",
      description = "Jars and class folders that hold the tests and all that they call.")
  private String classpathText;

  @Option(
      names = "--tests",
      paramLabel = "REGEX",
      description = "Only tests in whose class name this pattern is found.")
  private Pattern filter = Pattern.compile("");

  @Mixin private SkipOption skip;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      defaultValue = "3m",
      description =
          "Time for all tests; one that needs more is sampled (default: ${DEFAULT-VALUE}).")
  private Budget budget;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of the sampling (default: 1).")
  private long seed = 1;

  @Mixin private BaselineOption baselineOption;

  @Override
  protected Run execute(Progress progress) throws InterruptedException {
    Deadline end = Deadline.after(budget.time());
    List<String> classpath = Classpaths.parse("--classpath", classpathText);
    List<String> tests = shard == null ? findTests(classpath) : shard.partOf(findTests(classpath));
    ChildJvm jvm = jvm();
    Baseline baseline = baselineOption.read();
    List<String> sourceRoots = sourceRoots(classpath);
    Platform platform = SubjectProbe.probe(jvm, List.of(), end);
    List<Check> checks =
        new Turns(jvm.forSearching(platform), classpath, seed, progress)
            .explore(tests, end).stream()
                .map(check -> check.toBuilder().rerun(rerun(classpath, check)).build())
                .toList();
    return finish(
        Run.builder()
            .seed(seed)
            .baseline(baseline)
            .budget(budget.text())
            .skipped(skip.names())
            .platform(platform)
            .checks(checks),
        sourceRoots);
  }

  private List<String> findTests(List<String> classpath) {
    List<String> all = TestSelection.findAll("--classpath", classpath);
    List<String> tests = TestSelection.matching(filter, all);
    skip.requireKnown(() -> all.stream().map(ExploreWorker::nameOf).toList());
    List<String> kept =
        tests.stream().filter(test -> !skip.skips(ExploreWorker.nameOf(test))).toList();
    skip.requireSomeLeft(() -> !kept.isEmpty());
    return kept;
  }

  private List<String> rerun(List<String> classpath, Check check) {
    List<String> command = new ArrayList<>(List.of(ProgramName.name(), "explore"));
    command.addAll(List.of("--classpath", String.join(File.pathSeparator, classpath)));
    command.addAll(
        List.of("--tests", "^" + check.name().replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0") + "$"));
    command.addAll(List.of("--seed", "" + seed, "--budget", budget.text()));
    command.addAll(jvmArguments());
    return command;
  }
}
