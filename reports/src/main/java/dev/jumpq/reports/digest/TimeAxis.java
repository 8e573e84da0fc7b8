package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Timeline;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Spaces a timeline's distinct times evenly. Only order matters to linearizability, and one long
 * call would otherwise squeeze the rest out of sight.
 */
public final class TimeAxis {
  private final long[] times;
  private final List<Timeline.Call> calls;

  public TimeAxis(Timeline timeline) {
    calls =
        timeline.calls().stream().sorted(Comparator.comparingLong(Timeline.Call::start)).toList();
    times =
        calls.stream()
            .flatMap(call -> Stream.of(call.start(), call.end()))
            .mapToLong(Long::longValue)
            .sorted()
            .distinct()
            .toArray();
  }

  /** The calls, by their start. */
  public List<Timeline.Call> calls() {
    return calls;
  }

  /** The number of distinct times. */
  public int size() {
    return times.length;
  }

  /** The position of a call's start or end among the distinct times. */
  public int rank(long time) {
    return Arrays.binarySearch(times, time);
  }
}
