package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.reports.model.Check;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs a main class of the harness in another JVM, which talks through {@link ParentLink}.
 *
 * @param java the launcher of the JVM under test
 */
public record ChildJvm(String java, List<String> flags) {
  private static final int KEPT_OUTPUT_LINES = 60;
  private static final int SIGNAL_EXIT_CODES = 128;
  private static final long POLL_MILLIS = 20;

  /** Why a child is gone. */
  public enum Cause {
    EXITED,
    OUT_OF_TIME,
    INTERRUPTED
  }

  /**
   * How a child ended. No exit code proves that it did its work: only its messages do.
   *
   * @param output the last lines that it printed, other than messages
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

  /**
   * Sends {@code request} to {@code main} and hands each of its messages to {@code receiver}, on
   * this thread. The child is gone when this returns or throws.
   */
  public <M> Ending run(
      Class<?> main, Object request, Class<M> messageType, Consumer<M> receiver, Duration limit)
      throws InterruptedException {
    Deadline deadline = Deadline.after(limit);
    Process child = start(main);
    try {
      BlockingQueue<String> lines = new LinkedBlockingQueue<>();
      Thread pump = new Thread(() -> converse(child, request, lines), "child-output");
      pump.setDaemon(true);
      pump.start();
      Deque<String> output = new ArrayDeque<>();
      Cause cause = Cause.EXITED;
      while (pump.isAlive() || !lines.isEmpty()) {
        if (cause == Cause.EXITED && (Interruption.requested() || deadline.passed())) {
          cause = Interruption.requested() ? Cause.INTERRUPTED : Cause.OUT_OF_TIME;
          kill(child);
        }
        String line = lines.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (line != null && Wire.isMessage(line)) {
          receiver.accept(Wire.decode(line, messageType));
        } else if (line != null && !line.isBlank()) {
          output.addLast(line);
          if (output.size() > KEPT_OUTPUT_LINES) {
            output.removeFirst();
          }
        }
      }
      child.waitFor(1, TimeUnit.SECONDS);
      kill(child);
      if (cause == Cause.EXITED
          && child.exitValue() > SIGNAL_EXIT_CODES
          && Interruption.arrivesShortly()) {
        cause = Cause.INTERRUPTED;
      }
      return new Ending(cause, child.exitValue(), String.join("\n", output));
    } finally {
      kill(child);
    }
  }

  private Process start(Class<?> main) {
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException failed) {
      throw new BadInputException("--java: " + failed.getMessage(), failed);
    }
  }

  /** Leaves the child's input open: its end tells the child that the parent is gone. */
  private static void converse(Process child, Object request, BlockingQueue<String> lines) {
    try {
      Writer input = child.outputWriter(UTF_8);
      input.write(Wire.encode(request));
      input.flush();
    } catch (IOException diedEarly) {
      lines.add("The child took no request: " + diedEarly.getMessage());
    }
    try (BufferedReader output = child.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        lines.add(line);
      }
    } catch (IOException closed) {
      lines.add("The child's output ended: " + closed.getMessage());
    }
  }

  /** Goes through the handle, because {@code Process.destroy} would discard unread messages. */
  private static void kill(Process child) throws InterruptedException {
    if (child.isAlive()) {
      child.descendants().forEach(ProcessHandle::destroyForcibly);
      child.toHandle().destroyForcibly();
      child.waitFor();
    }
  }
}
