package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.TimeAxis;
import dev.jumpq.reports.model.Timeline;
import java.util.List;

/** Calls as bars over an axis of {@code ticks} distinct times. */
record TimelineView(int ticks, List<Bar> bars) {
  /** {@code from} and {@code to} are ticks. */
  record Bar(Timeline.Call call, int from, int to) {
    String line() {
      return call.line() > 0 ? "line " + call.line() : "";
    }
  }

  static TimelineView of(Timeline timeline) {
    TimeAxis axis = new TimeAxis(timeline);
    return new TimelineView(
        axis.size(),
        axis.calls().stream()
            .map(call -> new Bar(call, axis.rank(call.start()), axis.rank(call.end())))
            .toList());
  }
}
