package dev.jumpq.harness.cli;

import dev.jumpq.harness.process.Interruption;
import dev.jumpq.harness.run.ProgramName;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.text.PlainText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * A command that ends in a {@link Run}: writes its four files, sums it up and sets the exit code.
 */
@Command(mixinStandardHelpOptions = true, versionProvider = Main.Version.class, sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public abstract class ResultCommand implements Callable<Integer> {
  private final Instant started = Instant.now();

  @Spec private CommandSpec spec;
  @Mixin private OutputFolder output;

  /**
   * Does the work; most commands end with {@link #finish}.
   *
   * @throws dev.jumpq.harness.BadInputException for exit 2
   */
  protected abstract Run execute(Progress progress) throws Exception;

  /** Adds the command line, the version, the times and whether the user interrupted. */
  protected final Run finish(Run.Builder run) {
    return run.command(command())
        .toolVersion(ProgramName.version())
        .started(started.truncatedTo(ChronoUnit.SECONDS).toString())
        .seconds(Duration.between(started, Instant.now()).toMillis() / 1e3)
        .interrupted(Interruption.requested())
        .build();
  }

  private List<String> command() {
    List<String> command = new ArrayList<>(List.of(ProgramName.name()));
    command.addAll(spec.root().commandLine().getParseResult().originalArgs());
    return command;
  }

  /** The command line for another run, which needs a folder of its own. */
  protected final List<String> commandWithoutOutput() {
    List<String> command = ShardOptions.without(command(), Set.of("--out"));
    command.remove("--overwrite");
    return command;
  }

  @Override
  public final Integer call() throws Exception {
    output.check();
    Reports.warmUp();
    PrintWriter out = spec.commandLine().getOut();
    Run run;
    try (Progress progress = Ansi.AUTO.enabled() ? new BarProgress() : new LineProgress(out)) {
      run = execute(progress);
    }
    Path folder = output.fill(spec.name(), claimed -> Reports.write(run, claimed));
    out.println(PlainText.summary(run, folder.resolve("index.html")).stripTrailing());
    out.flush();
    return run.exitCode();
  }
}
