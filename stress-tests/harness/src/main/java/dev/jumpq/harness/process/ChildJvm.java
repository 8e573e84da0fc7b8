package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Runs a {@link ChildTask} in another JVM, which talks through {@link ParentLink}.
 *
 * @param java the launcher of the JVM under test
 */
public record ChildJvm(String java, List<String> flags) {
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:[+-]Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
  private static final int SIGNAL_EXIT_CODES = 128;
  private static final long POLL_MILLIS = 20;

  /** A process that the subject started may hold the child's output open for much longer. */
  private static final long LAST_OUTPUT_MILLIS = 200;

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
   * Adds the collector that suits a search, unless the user has chosen one: no JVM starts with two.
   *
   * @param platform has this JVM's flags from every source, the environment included
   */
  public ChildJvm forSearching(Platform platform) {
    return platform.flags().stream().anyMatch(COLLECTOR.asMatchPredicate())
        ? this
        : withDefaults(List.of("-XX:+UseParallelGC"));
  }

  /**
   * Runs a task, and hands each of its messages to {@code receiver} on this thread. The child is
   * gone when this returns or throws.
   */
  public <M> Ending run(ChildTask<M> task, Consumer<M> receiver, Duration limit)
      throws InterruptedException {
    Deadline deadline = Deadline.after(limit);
    byte[] request = Wire.encode(task);
    try (Inbox inbox = new Inbox()) {
      Process child = start(task, inbox);
      try {
        OutputTail output = new OutputTail();
        Thread pump = Daemons.start("child-output", () -> converse(child, request, output));
        Cause cause = Cause.EXITED;
        while (!child.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          inbox.deliver(task, receiver);
          if (Interruption.requested() || deadline.passed()) {
            cause = Interruption.requested() ? Cause.INTERRUPTED : Cause.OUT_OF_TIME;
            kill(child);
          }
        }
        inbox.deliver(task, receiver);
        pump.join(LAST_OUTPUT_MILLIS);
        if (cause == Cause.EXITED
            && child.exitValue() > SIGNAL_EXIT_CODES
            && Interruption.arrivesShortly()) {
          cause = Cause.INTERRUPTED;
        }
        return new Ending(cause, child.exitValue(), output.text());
      } finally {
        kill(child);
      }
    } catch (IOException failed) {
      throw new BadInputException(
          "cannot pass messages through java.io.tmpdir, %s: %s"
              .formatted(System.getProperty("java.io.tmpdir"), failed),
          failed);
    }
  }

  private Process start(ChildTask<?> task, Inbox inbox) {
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
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException failed) {
      throw new BadInputException("--java: " + failed.getMessage(), failed);
    }
  }

  /** Leaves the child's input open: its end tells the child that the parent is gone. */
  private static void converse(Process child, byte[] request, OutputTail output) {
    // On a thread of its own, because a JVM may fill its output before it reads a long request.
    Daemons.start("child-input", () -> send(request, child));
    try (InputStream printed = child.getInputStream()) {
      printed.transferTo(output);
    } catch (IOException closed) {
      new PrintStream(output, true, UTF_8).println("The child's output ended: " + closed);
    }
  }

  private static void send(byte[] request, Process child) {
    try {
      child.getOutputStream().write(request);
      child.getOutputStream().flush();
    } catch (IOException diedEarly) {
      // Its exit code and its output say why.
    }
  }

  /**
   * Ends a process and its descendants. It goes through the handle, because {@code Process.destroy}
   * would discard unread output.
   */
  public static void kill(Process child) {
    if (child.isAlive()) {
      child.descendants().forEach(ProcessHandle::destroyForcibly);
      child.toHandle().destroyForcibly();
      child.onExit().join();
    }
  }
}
