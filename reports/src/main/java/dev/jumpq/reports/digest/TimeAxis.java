package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Timeline;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Spaces a timeline's distinct times evenly, as ticks. Only order matters to linearizability, and
 * one long call would otherwise squeeze the rest out of sight.
 *
 * @param bars by their start
 */
public record TimeAxis(int ticks, List<Bar> bars) {
  /** A call from one tick to another. */
  public record Bar(Timeline.Call call, int from, int to) {
    public String line() {
      return call.line() > 0 ? "line " + call.line() : "";
    }
  }

  public static TimeAxis of(Timeline timeline) {
    long[] times =
        timeline.calls().stream()
            .flatMapToLong(call -> LongStream.of(call.start(), call.end()))
            .sorted()
            .distinct()
            .toArray();
    return new TimeAxis(
        times.length,
        timeline.calls().stream()
            .sorted(Comparator.comparingLong(Timeline.Call::start))
            .map(
                call ->
                    new Bar(
                        call,
                        Arrays.binarySearch(times, call.start()),
                        Arrays.binarySearch(times, call.end())))
            .toList());
  }
}
