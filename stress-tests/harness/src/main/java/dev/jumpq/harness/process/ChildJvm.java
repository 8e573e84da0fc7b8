package dev.jumpq.harness.process;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Runs a {@link ChildTask} in another JVM, which talks through {@link ParentLink}.
 *
 * @param java the launcher of the JVM under test
 */
public record ChildJvm(String java, List<String> flags) {
  /**
   * With HotSpot's own limit on inlining, compiling a search takes a core for ten seconds, and the
   * code is no faster for it.
   */
  public static final List<String> SEARCH_FLAGS = List.of("-XX:FreqInlineSize=100");

  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:[+-]Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
  private static final int SIGNAL_EXIT_CODES = 128;

  /** Why a child is gone. */
  public enum Cause {
    EXITED,
    OUT_OF_TIME,
    INTERRUPTED
  }

  /**
   * How a child ended. No exit code proves that it did its work: only its messages do.
   *
   * @param output the last lines that it printed
   */
  public record Ending(Cause cause, int exitCode, String output) {
    /** Gives the verdict for the check that the child was working on. */
    public Check.Builder explain(Check.Builder check) {
      return switch (cause) {
        case INTERRUPTED -> check.notRun(Interruption.whyStopped());
        case OUT_OF_TIME -> check.inconclusive("the budget ran out during this check");
        case EXITED ->
            check
                .inconclusive("the child JVM ended with exit " + exitCode + " and no verdict")
                .details(output);
      };
    }
  }

  /** The JVM that runs this code, without flags. */
  public static ChildJvm same() {
    return new ChildJvm(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(), List.of());
  }

  /** Adds flags in front, so that the user's own win. */
  public ChildJvm withDefaults(List<String> defaults) {
    List<String> all = new ArrayList<>(defaults);
    all.addAll(flags);
    return new ChildJvm(java, all);
  }

  /** Leaves out the optimising compiler, which takes a core for longer than a brief task lasts. */
  public ChildJvm forBriefWork() {
    return withDefaults(List.of("-XX:TieredStopAtLevel=1"));
  }

  /**
   * Adds the flags that suit a search, and its collector unless the user has chosen one: no JVM
   * starts with two.
   *
   * @param platform has this JVM's flags from every source, the environment included
   */
  public ChildJvm forSearching(Platform platform) {
    ChildJvm searching = withDefaults(SEARCH_FLAGS);
    return platform.flags().stream().anyMatch(COLLECTOR.asMatchPredicate())
        ? searching
        : searching.withDefaults(List.of("-XX:+UseParallelGC"));
  }

  /**
   * Runs a task, and hands each of its messages to {@code receiver} on this thread. The child is
   * gone when this returns or throws.
   */
  public <M> Ending run(ChildTask<M> task, Consumer<M> receiver, Duration limit)
      throws InterruptedException {
    Deadline deadline = Deadline.after(limit);
    try (Inbox inbox = new Inbox();
        Subprocess child = start(task, inbox)) {
      Cause cause = Cause.EXITED;
      while (cause == Cause.EXITED && !child.hasEnded()) {
        inbox.deliver(task, receiver);
        if (Interruption.requested() || deadline.passed()) {
          cause = Interruption.requested() ? Cause.INTERRUPTED : Cause.OUT_OF_TIME;
        }
      }
      String output = child.output();
      inbox.deliver(task, receiver);
      if (cause == Cause.EXITED
          && child.exitCode() > SIGNAL_EXIT_CODES
          && Interruption.arrivesShortly()) {
        cause = Cause.INTERRUPTED;
      }
      return new Ending(cause, child.exitCode(), output);
    } catch (IOException failed) {
      throw new BadInputException(
          "cannot pass messages through java.io.tmpdir, %s: %s"
              .formatted(System.getProperty("java.io.tmpdir"), failed),
          failed);
    }
  }

  private Subprocess start(ChildTask<?> task, Inbox inbox) {
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(flags);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            ParentLink.class.getName(),
            task.getClass().getName(),
            inbox.file().toString()));
    try {
      return new Subprocess(new ProcessBuilder(command), Wire.encode(task));
    } catch (IOException failed) {
      throw new BadInputException("--java: " + failed.getMessage(), failed);
    }
  }
}
