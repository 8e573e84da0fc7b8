package dev.jumpq.harness.cli;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Progress for a log: a line for each stage, each failure and each check that takes a while, and
 * now and then a sign of life.
 */
final class LineProgress implements Progress {
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);
  private static final Duration A_WHILE = Duration.ofSeconds(1);
  private static final long TICK_MILLIS = 100;

  private final PrintWriter out;
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private Deadline nextLine = Deadline.after(LONGEST_SILENCE);
  private Deadline slow = nextLine;
  private String activity = "";
  private int expected;
  private int finished;

  @SuppressWarnings("FutureReturnValueIgnored") // The ticks end with the clock.
  LineProgress(PrintWriter out) {
    this.out = out;
    clock.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized void expect(int checks) {
    expected = checks;
  }

  @Override
  public synchronized void stage(String name) {
    activity = name;
    printActivity();
  }

  @Override
  public synchronized void running(String check) {
    activity = "running " + check;
    slow = Deadline.after(A_WHILE);
  }

  @Override
  public synchronized void finished(Check check) {
    finished++;
    if (expected > 0 && check.verdict() == Verdict.FAIL) {
      print("fail: " + check.key());
    }
  }

  @Override
  public synchronized void close() {
    activity = "";
    clock.shutdownNow();
  }

  private synchronized void tick() {
    if (!activity.isEmpty() && (slow.passed() || nextLine.passed())) {
      printActivity();
    }
  }

  private void printActivity() {
    print(activity);
    slow = nextLine;
  }

  private void print(String text) {
    out.println(expected > 0 ? "[%d/%d] %s".formatted(finished, expected, text) : text);
    out.flush();
    nextLine = Deadline.after(LONGEST_SILENCE);
  }
}
