package dev.jumpq.reports.html;

import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An execution on a grid, with a column per thread. The script draws the arrows. */
record TraceView(String title, List<String> threads, List<Row> rows, boolean arrows) {
  private static final int MAX_DEPTH = 12;

  /** {@code number} and {@code source}, the step that this one read from, count from 1. */
  record Row(Trace.Step step, String thread, int number, @Nullable Integer source) {
    int depth() {
      return Math.max(0, Math.min(step.depth(), MAX_DEPTH));
    }
  }

  int threadCount() {
    return threads.size();
  }

  static TraceView of(Trace trace) {
    List<Row> rows = new ArrayList<>();
    for (Trace.Step step : trace.steps()) {
      rows.add(
          new Row(
              step,
              trace.threads().get(step.thread()),
              rows.size() + 1,
              step.readsFrom() == null ? null : step.readsFrom() + 1));
    }
    return new TraceView(
        trace.title(), trace.threads(), rows, rows.stream().anyMatch(row -> row.source() != null));
  }

  static @Nullable TraceView ofNullable(@Nullable Trace trace) {
    return trace == null ? null : of(trace);
  }
}
