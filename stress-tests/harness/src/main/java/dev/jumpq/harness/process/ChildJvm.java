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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs a {@link ChildTask} in another JVM, which talks through {@link ParentLink}.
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
   * Runs a task, and hands each of its messages to {@code receiver} on this thread. The child is
   * gone when this returns or throws.
   */
  public <M> Ending run(ChildTask<M> task, Consumer<M> receiver, Duration limit)
      throws InterruptedException {
    Deadline deadline = Deadline.after(limit);
    Process child = start(task);
    try {
      BlockingQueue<String> lines = new LinkedBlockingQueue<>();
      Thread pump = new Thread(() -> converse(child, task, lines), "child-output");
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
          receiver.accept(Wire.decode(line, task.messageType()));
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

  /**
   * Runs tasks that each decide a list of items in order, until none is left. When a child ends
   * early, the item that it was working on is closed, and a new child takes the rest.
   *
   * @param open the items that have no check yet; {@code receiver} and {@code close} take them out
   * @param close gives an item the verdict that no child gave it
   */
  public <T> void decideAll(
      Supplier<List<T>> open,
      Function<List<T>, ChildTask<Check>> task,
      Consumer<Check> receiver,
      BiConsumer<T, Consumer<Check.Builder>> close,
      Deadline limit)
      throws InterruptedException {
    while (!open.get().isEmpty() && !limit.passed() && !Interruption.requested()) {
      List<T> items = open.get();
      Ending ending = run(task.apply(items), receiver, limit.left());
      // A child leaves by itself after a hang, having reported it.
      boolean handedOver = ending.exitCode() == 0 && open.get().size() < items.size();
      if (!handedOver && !open.get().isEmpty()) {
        close.accept(open.get().get(0), ending::explain);
      }
    }
    open.get()
        .forEach(item -> close.accept(item, check -> check.notRun(Interruption.whyStopped())));
  }

  private Process start(ChildTask<?> task) {
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(flags);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            ParentLink.class.getName(),
            task.getClass().getName()));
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
