package dev.jumpq.harness.cli;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.ports.PortBuild;
import dev.jumpq.harness.ports.PortSuite;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Platforms;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Selection;
import dev.jumpq.harness.run.SubjectProbe;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Verification;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Baseline;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Check a queue with every suite and write a report.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class VerifyCommand extends SearchCommand {
  @Mixin private SubjectOptions subjectOptions;
  @Mixin private PortOptions portOptions;

  @Option(
      names = "--suite",
      paramLabel = "NAME",
      split = ",",
      description =
          "Only these of contract, explore, faults, lincheck, soak and litmus. A port has contract, sanitizer, soak and litmus.")
  private List<String> suiteNames = List.of();

  @Option(
      names = "--check",
      paramLabel = "NAME",
      split = ",",
      description = "Only these checks, such as claim.TwoProducers, or groups, such as claim.")
  private List<String> checkNames = List.of();

  @Mixin private SkipOption skip;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      defaultValue = "5m",
      description = "Time for the whole run (default: ${DEFAULT-VALUE}).")
  private Budget budget;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of generated scenarios (default: the baseline's, or random).")
  private @Nullable Long chosenSeed;

  @Option(
      names = "--jcstress",
      description =
          "Run the litmus tests under jcstress's own driver, with its forks and compiler splits."
              + " Allow half a minute for each check.")
  private boolean jcstress;

  @Mixin private BaselineOption baselineOption;

  @Override
  protected Run execute(Progress progress) throws InterruptedException, IOException {
    try (PortOptions port = portOptions) {
      return verify(port.chosen(), progress);
    }
  }

  private Run verify(boolean isPort, Progress progress) throws InterruptedException, IOException {
    Deadline end = Deadline.after(budget.time());
    if (isPort && jcstress) {
      throw new BadInputException("--jcstress is for queues on the JVM; drop it or --native");
    } else if (isPort && !hasDefaultModel()) {
      throw new BadInputException("--model is for queues on the JVM; drop it or --native");
    }
    List<Suite> all = isPort ? PortSuite.all() : Suites.all();
    List<Suite> named = Suites.named(suiteNames, all);
    List<Suite> suites = jcstress ? Suites.forked(named) : named;
    checkNames.forEach(name -> requireKnown(name, suites));
    skip.requireKnown(() -> checksOf(all));
    List<SubjectSpec> subjects =
        isPort ? List.of(portOptions.subject(subjectOptions)) : subjectOptions.subjects();
    ChildJvm jvm = jvm();
    Baseline baseline = baselineOption.read();
    long seed = seed(baseline);
    List<String> sourceRoots = sourceRoots(subjects.get(0).classpath());
    Selection whole = new Selection(subjects, checkNames, skip.names(), null);
    skip.requireSomeLeft(() -> suites.stream().anyMatch(whole::includes));
    List<String> notes = new ArrayList<>();
    suites.forEach(suite -> notes.addAll(flagsNote(suite)));
    if (isPort) {
      progress.stage("build");
      notes.add(PortBuild.build(subjects.get(0), System.getenv(), end.cutOff()));
    }
    Platform platform = isPort ? Platforms.current() : SubjectProbe.probe(jvm, subjects, end);
    Selection selection = new Selection(subjects, checkNames, skip.names(), shard);
    List<Check> checks =
        new Verification(selection, jvm, seed, rerunOptions(), progress).run(suites, end);
    return finish(
        Run.builder()
            .seed(seed)
            .baseline(baseline)
            .budget(budget.text())
            .skipped(skip.names())
            .assumptions(subjectOptions.assumptions())
            .platform(platform)
            .subjects(subjects.stream().map(SubjectSpec::info).toList())
            .notes(notes)
            .checks(checks),
        sourceRoots);
  }

  private long seed(@Nullable Baseline baseline) {
    Long seed = chosenSeed == null && baseline != null ? baseline.seed() : chosenSeed;
    return seed == null ? ThreadLocalRandom.current().nextInt(1, 1_000_000) : seed;
  }

  private List<String> rerunOptions() {
    List<String> options = jvmArguments();
    if (jcstress) {
      options.add("--jcstress");
    }
    return options;
  }

  private static List<String> flagsNote(Suite suite) {
    return suite.jvmFlags().isEmpty()
        ? List.of()
        : List.of(
            "The %s suite adds %s".formatted(suite.name(), String.join(" ", suite.jvmFlags())));
  }

  private static List<String> checksOf(List<Suite> suites) {
    return suites.stream()
        .flatMap(suite -> suite.trials().stream())
        .flatMap(trial -> trial.properties().stream())
        .map(Property::name)
        .toList();
  }

  private static void requireKnown(String check, List<Suite> suites) {
    if (checksOf(suites).stream().noneMatch(name -> Selection.names(check, name))) {
      throw new BadInputException("unknown check '" + check + "' in the chosen suites");
    }
  }
}
