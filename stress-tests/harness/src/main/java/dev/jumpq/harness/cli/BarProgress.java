package dev.jumpq.harness.cli;

import dev.jumpq.harness.run.Progress;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on a terminal. The bar appears once a command says how much there is to do. */
final class BarProgress implements Progress {
  private static final int WIDTH = 99;
  private static final int LONGEST_NAME = 44;

  private @Nullable ProgressBar bar;
  private String stage = "";
  private int failures;

  @Override
  public void expect(int checks) {
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("checks")
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .hideEta()
              .continuousUpdate()
              .clearDisplayOnFinish()
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .setInitialMax(checks)
              .build();
    }
    bar.maxHint(checks);
  }

  @Override
  public void stage(String name) {
    stage = name;
    advance(0);
  }

  @Override
  public void running(String check) {
    // The end of a long name says more than its package.
    stage(check.substring(Math.max(0, check.length() - LONGEST_NAME)));
  }

  @Override
  public void finished(Check check) {
    failures += check.verdict() == Verdict.FAIL ? 1 : 0;
    advance(1);
  }

  private void advance(int checks) {
    if (bar != null) {
      bar.stepBy(checks)
          .setExtraMessage(stage + (failures == 0 ? "" : ", " + failures + " failed"));
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
