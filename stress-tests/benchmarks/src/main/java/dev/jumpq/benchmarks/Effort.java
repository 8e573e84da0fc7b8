package dev.jumpq.benchmarks;

import dev.jumpq.reports.digest.Words;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** How long each score is measured. */
record Effort(int forks, int warmups, int iterations, int millis) {
  static final Effort QUICK = new Effort(1, 6, 5, 80);
  static final Effort FULL = new Effort(3, 6, 5, 80);

  /** Sets up one fork. The queues take turns, so that a slow minute falls on all of them. */
  ChainedOptionsBuilder applyTo(ChainedOptionsBuilder options) {
    return options
        .forks(1)
        .warmupIterations(warmups)
        .warmupTime(TimeValue.milliseconds(millis))
        .measurementIterations(iterations)
        .measurementTime(TimeValue.milliseconds(millis));
  }

  String describe() {
    return "Each score comes from %s with %d iterations of %d ms, after %d to warm up."
        .formatted(Words.count(forks, "JVM"), iterations, millis, warmups);
  }
}
