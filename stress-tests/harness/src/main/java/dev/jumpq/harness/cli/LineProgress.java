package dev.jumpq.harness.cli;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.io.PrintWriter;
import java.time.Duration;

/** Progress for a log: a line for each stage and each failure, and now and then a sign of life. */
final class LineProgress implements Display {
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

  private final PrintWriter out;
  private Deadline nextLine = Deadline.after(LONGEST_SILENCE);
  private String stage = "";
  private int expected;
  private int finished;

  LineProgress(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void expect(int checks) {
    expected = checks;
  }

  @Override
  public void stage(String name) {
    stage = name;
    print(name);
  }

  @Override
  public void finished(Check check) {
    finished++;
    if (expected > 0 && check.verdict() == Verdict.FAIL) {
      print("fail: " + check.key());
    } else if (nextLine.passed()) {
      print(stage);
    }
  }

  private void print(String text) {
    out.println(expected > 0 ? "[%d/%d] %s".formatted(finished, expected, text) : text);
    out.flush();
    nextLine = Deadline.after(LONGEST_SILENCE);
  }
}
