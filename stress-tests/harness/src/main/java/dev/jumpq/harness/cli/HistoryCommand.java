package dev.jumpq.harness.cli;

import static java.util.Comparator.comparingLong;

import dev.jumpq.harness.history.HistoryChecker;
import dev.jumpq.harness.history.HistoryReader;
import dev.jumpq.harness.history.RecordedHistory;
import dev.jumpq.harness.process.Daemons;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Interruption;
import dev.jumpq.harness.process.Platforms;
import dev.jumpq.harness.run.ProgramName;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code history} command. */
@Command(
    name = "history",
    description = "Decide whether calls recorded from a queue in any language are linearizable.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class HistoryCommand extends ResultCommand {
  private static final long TICK_MILLIS = 50;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "JSON Lines, one call a line.")
  private List<Path> files;

  @Option(
      names = "--capacity",
      paramLabel = "N",
      description = "The queue's exact capacity (default: unbounded).")
  private @Nullable Long capacity;

  @Option(names = "--relaxed", description = SubjectOptions.RELAXED)
  private boolean relaxed;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      defaultValue = "3m",
      description =
          "Time for all files, before the rest is inconclusive (default: ${DEFAULT-VALUE}).")
  private Budget budget;

  @Override
  protected Run execute(Progress progress) throws InterruptedException {
    SubjectOptions.requirePositive("--capacity", capacity);
    Deadline end = Deadline.after(budget.time());
    List<Path> distinct = files.stream().distinct().toList();
    // A check has its file's name, and the whole path only where names would clash.
    boolean clash = distinct.stream().map(Path::getFileName).distinct().count() < distinct.size();
    Deadline cutOff = end.cutOff();
    Map<Path, Check> checks = new HashMap<>();
    // Small files first, so that reading a huge one cannot starve them.
    for (Path file : distinct.stream().sorted(comparingLong(HistoryCommand::size)).toList()) {
      String name = String.valueOf(clash ? file : file.getFileName());
      int filesLeft = distinct.size() - checks.size();
      progress.running(name);
      checks.put(
          file,
          cutOff.passed() || Interruption.requested()
              ? begin(file, name).notRun(Interruption.whyStopped()).build()
              : by(cutOff, () -> check(file, name, end, filesLeft), begin(file, name)));
    }
    return finish(
        Run.builder()
            .budget(budget.text())
            .platform(Platforms.current())
            .checks(distinct.stream().map(checks::get).toList()));
  }

  /** A pipe may never end. A missing file comes first, to be refused at once. */
  private static long size(Path file) {
    return Files.isRegularFile(file) || !Files.exists(file)
        ? file.toFile().length()
        : Long.MAX_VALUE;
  }

  /** Only the search watches the clock, so reading and sorting are left behind on their thread. */
  private static Check by(Deadline cutOff, Supplier<Check> work, Check.Builder unfinished)
      throws InterruptedException {
    FutureTask<Check> task = new FutureTask<>(work::get);
    Thread thread = Daemons.start("history", task);
    while (thread.isAlive() && !cutOff.passed() && !Interruption.requested()) {
      thread.join(TICK_MILLIS);
    }
    if (!task.isDone()) {
      return unfinished
          .inconclusive(Interruption.whyStopped() + " before the file was read and decided")
          .build();
    }
    try {
      return task.get();
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failed);
    }
  }

  private Check.Builder begin(Path file, String name) {
    return Check.builder("history", name, "")
        .description("Each call takes effect at one instant between its start and its end.")
        .rerun(rerun(file));
  }

  private Check check(Path file, String name, Deadline end, int filesLeft) {
    Check.Builder check = begin(file, name);
    long started = System.nanoTime();
    try {
      RecordedHistory history = HistoryReader.read(file);
      long parsed = System.nanoTime();
      long limit = capacity == null ? HistoryChecker.UNBOUNDED : capacity;
      HistoryChecker.check(
              history, limit, new Leeway(relaxed, false, false), end.share(1, filesLeft))
          .applyTo(check)
          .count("calls", history.size())
          .count("threads", history.threads())
          .count("ms to read", Duration.ofNanos(parsed - started).toMillis())
          .count("ms to decide", Duration.ofNanos(System.nanoTime() - parsed).toMillis());
    } catch (OutOfMemoryError tooLarge) {
      check.inconclusive("out of memory; allow 300 bytes a call with JDK_JAVA_OPTIONS=-Xmx...");
    }
    return check.seconds(Duration.ofNanos(System.nanoTime() - started).toMillis() / 1e3).build();
  }

  private List<String> rerun(Path file) {
    List<String> command = new ArrayList<>(List.of(ProgramName.name(), "history"));
    if (capacity != null) {
      command.addAll(List.of("--capacity", capacity.toString()));
    }
    if (relaxed) {
      command.add("--relaxed");
    }
    // A name that begins with a dash would be read as an option.
    command.add((file.toString().startsWith("-") ? Path.of(".").resolve(file) : file).toString());
    return command;
  }
}
