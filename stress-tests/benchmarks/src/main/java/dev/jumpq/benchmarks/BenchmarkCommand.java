package dev.jumpq.benchmarks;

import dev.jumpq.benchmarks.speed.Cell;
import dev.jumpq.benchmarks.speed.SpeedRun;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.cli.JvmOptions;
import dev.jumpq.harness.cli.OutputFolder;
import dev.jumpq.harness.process.Platforms;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the matrix, a workload at a time, and rewrites the report after each. */
@Command(
    name = "stress-tests/benchmarks/run",
    description = "Measures jumpq beside its peers with JMH, and draws the ratios.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchmarkCommand implements Callable<Integer> {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final int MOST_PRODUCERS = 1024;
  private static final int LONGEST_PAUSE = 10_000;
  private static final int WARMUPS = 6;
  private static final int ITERATIONS = 5;
  private static final TimeValue ITERATION = TimeValue.milliseconds(80);

  /** For every queue alike. Touching the heap first keeps page faults out of the scores. */
  private static final List<String> FLAGS =
      List.of(
          "-Xms256m",
          "-Xmx256m",
          "-XX:+AlwaysPreTouch",
          "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"); // For Agrona.

  @Option(names = "--quick", description = "One fork for each score, in place of three.")
  private boolean quick;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Some of: ${COMPLETION-CANDIDATES}, in either case (default: all).")
  private Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(
      names = "--queues",
      paramLabel = "REGEX",
      description = "Only the queues in whose names this is found, such as 'fixed|agrona'.")
  private Pattern queues = Pattern.compile("");

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "CHUNK/CAPACITY",
      description = "Powers of two (default: each workload's own).")
  private List<String> sizes = List.of();

  @Option(
      names = "--producers",
      split = ",",
      paramLabel = "N",
      description = "Numbers of producer threads (default: each workload's own, up to 3).")
  private List<Integer> producers = List.of();

  @Option(
      names = "--pauses",
      split = ",",
      paramLabel = "MICROSECONDS",
      description = "How long a stream's threads pause when it is full or empty (default: 1,25).")
  private List<Integer> pauses = List.of();

  @Option(
      names = "--placements",
      split = ",",
      paramLabel = "NAME",
      description =
          "Where take_delay runs its two threads: any (default), or on Linux pinned to the same core or apart.")
  private List<Placement> placements = List.of();

  @Option(
      names = "--explorer",
      description = "Measure the explorer in place of the queues, and print the scores.")
  private boolean explorer;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Mixin private JvmOptions jvm;
  @Mixin private OutputFolder out;
  @Spec private CommandSpec spec;

  private BenchmarkCommand() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new BenchmarkCommand())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((problem, given) -> report(problem, problem.getCommandLine()))
        .setExecutionExceptionHandler((problem, command, parsed) -> report(problem, command));
  }

  private static int report(Exception problem, CommandLine command) {
    command.getErr().println("benchmarks: " + Words.oneLine(String.valueOf(problem.getMessage())));
    command.getErr().flush();
    return problem instanceof BadInputException || problem instanceof CommandLine.PicocliException
        ? BAD_INPUT
        : FAILED;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, RunnerException {
    if (explorer) {
      Path launcher = Path.of(System.getProperty("jumpq.launcher"));
      Path libraries = Path.of(System.getProperty("jumpq.lib"));
      new FamilyRuns(launcher, libraries, out.create("explorer"))
          .print(spec.commandLine().getOut());
      Exploring.print(spec.commandLine().getOut());
      return 0;
    }
    List<Workload> chosen = checkedWorkloads();
    PrintWriter progress = spec.commandLine().getErr();
    Path folder = out.create("benchmarks");
    List<Cell> cells = new ArrayList<>();
    for (Workload workload : chosen) {
      progress.printf("%d/%d %s%n", chosen.indexOf(workload) + 1, chosen.size(), workload);
      List<RunResult> results = new ArrayList<>();
      // The queues take turns, so that a slow minute falls on all of them.
      for (int fork = 1; fork <= forks(); fork++) {
        String log = workload.name().toLowerCase(Locale.ROOT) + "-" + fork + ".log";
        results.addAll(measure(workload, folder.resolve(log)));
      }
      cells.addAll(Scores.cells(workload, results));
      describe(results.get(0).getParams(), cells).write(folder);
    }
    spec.commandLine().getOut().println(folder.resolve(Reports.PAGE));
    return 0;
  }

  private List<Workload> checkedWorkloads() {
    sizes.forEach(Size::parse);
    checkRange("--producers", producers, 1, MOST_PRODUCERS);
    checkRange("--pauses", pauses, 0, LONGEST_PAUSE);
    jvm.jvm();
    out.check();
    List<Workload> chosen =
        workloads.stream().sorted().filter(workload -> queuesIn(workload).length > 0).toList();
    if (chosen.isEmpty()) {
      throw new BadInputException("--queues " + queues + " matches no queue in these workloads");
    }
    return chosen;
  }

  private static void checkRange(String option, List<Integer> values, int least, int most) {
    for (int value : values) {
      if (value < least || value > most) {
        throw new BadInputException(
            "%s is %d, but must be from %d to %d".formatted(option, value, least, most));
      }
    }
  }

  private static void override(ChainedOptionsBuilder options, String axis, List<?> values) {
    if (!values.isEmpty()) {
      options.param(axis, values.stream().map(String::valueOf).toArray(String[]::new));
    }
  }

  private String[] queuesIn(Workload workload) {
    return workload.queues().stream().filter(queues.asPredicate()).toArray(String[]::new);
  }

  private Collection<RunResult> measure(Workload workload, Path log) throws IOException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .forks(1)
            .warmupIterations(WARMUPS)
            .warmupTime(ITERATION)
            .measurementIterations(ITERATIONS)
            .measurementTime(ITERATION)
            .include(workload.pattern())
            .jvm(jvm.jvm().java())
            .jvmArgs(flags().toArray(String[]::new))
            .param("queue", queuesIn(workload))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .output(log.toString());
    if (!workload.size.isEmpty()) {
      options.param(
          "size", (sizes.isEmpty() ? List.of(workload.size) : sizes).toArray(String[]::new));
    }
    override(options, "producers", producers);
    override(options, "pause", pauses);
    override(options, "placement", placements);
    try {
      return new Runner(options.build()).run();
    } catch (RunnerException e) {
      throw new IOException(e.getMessage() + "; see " + log, e);
    }
  }

  private SpeedRun describe(BenchmarkParams fork, List<Cell> cells) {
    Platform host = Platforms.current();
    String vm = fork.getVmName() + " " + fork.getVmVersion();
    List<String> command = new ArrayList<>(List.of(spec.name()));
    command.addAll(spec.commandLine().getParseResult().originalArgs());
    return new SpeedRun(
        "JDK " + Runtime.Version.parse(fork.getJdkVersion()).feature(),
        new Platform(host.cpu(), host.cores(), host.os(), host.arch(), vm, flags()),
        command,
        "Each score comes from %s with %d iterations of %s, after %d to warm up."
            .formatted(Words.count(forks(), "JVM"), ITERATIONS, ITERATION, WARMUPS),
        cells);
  }

  private int forks() {
    return quick ? 1 : 3;
  }

  private List<String> flags() {
    return Stream.concat(FLAGS.stream(), jvm.jvm().flags().stream()).toList();
  }
}
