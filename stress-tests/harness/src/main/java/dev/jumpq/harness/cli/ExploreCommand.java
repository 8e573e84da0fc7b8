package dev.jumpq.harness.cli;

import dev.jumpq.explorer.TestFinder;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.explore.ExploreWorker;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.ProgramName;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.SubjectProbe;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jumpq explore}. */
@Command(
    name = "explore",
    description = "Find every outcome of compiled jcstress tests under weak memory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ExploreCommand extends ResultCommand {
  /** The part of the budget that searches aim for; the rest is for the last to wind down in. */
  private static final double SEARCH_SHARE = 0.9;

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

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      defaultValue = "3m",
      description =
          "Time for all tests; one that needs more is sampled (default: ${DEFAULT-VALUE}).")
  private Budget budget;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of the sampling (default: 1).")
  private long seed = 1;

  @Mixin private JvmOptions jvmOptions;

  @Override
  protected Run execute(Progress progress) throws InterruptedException {
    Deadline end = Deadline.after(budget.time());
    List<String> classpath = Classpaths.parse("--classpath", classpathText);
    List<String> tests = findTests(classpath);
    Platform platform = SubjectProbe.probe(jvmOptions.jvm(), List.of());
    progress.expect(tests.size());
    progress.stage("explore");
    List<Check> checks = new ArrayList<>();
    Consumer<Check> accept =
        check -> {
          checks.add(check.toBuilder().rerun(rerun(classpath, check)).build());
          progress.finished(check);
        };
    long aim = Deadline.after(end.share(SEARCH_SHARE, 1)).epochMillis();
    jvmOptions
        .jvm()
        .decideAll(
            () -> tests.subList(checks.size(), tests.size()),
            open -> new ExploreWorker(classpath, open, seed, aim),
            accept,
            (test, verdict) -> {
              Check.Builder check = ExploreWorker.check(test);
              verdict.accept(check);
              accept.accept(check.build());
            },
            end);
    return finish(Run.builder().seed(seed).budget(budget.text()).platform(platform).checks(checks));
  }

  private List<String> findTests(List<String> classpath) {
    List<String> all;
    try {
      all = TestFinder.find(classpath.stream().map(Path::of).toList());
    } catch (IOException damaged) {
      throw new BadInputException("--classpath: " + damaged.getMessage(), damaged);
    }
    List<String> tests =
        all.stream().filter(test -> filter.matcher(ExploreWorker.nameOf(test)).find()).toList();
    if (tests.isEmpty()) {
      throw new BadInputException(
          all.isEmpty()
              ? "--classpath " + classpathText + " holds no class with @JCStressTest"
              : "--tests '%s' matches none of the %d tests".formatted(filter, all.size()));
    }
    return tests;
  }

  private List<String> rerun(List<String> classpath, Check check) {
    List<String> command = new ArrayList<>(List.of(ProgramName.name(), "explore"));
    command.addAll(List.of("--classpath", String.join(File.pathSeparator, classpath)));
    command.addAll(List.of("--tests", "^" + check.name().replace(".", "\\.") + "$"));
    command.addAll(List.of("--seed", "" + seed, "--budget", budget.text()));
    command.addAll(jvmOptions.arguments());
    return command;
  }
}
