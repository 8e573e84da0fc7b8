package dev.jumpq.harness.history;

import static java.util.stream.Collectors.joining;

import dev.jumpq.harness.history.Excerpts.Excerpt;
import dev.jumpq.reports.model.Timeline;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Puts a failure into words and a timeline. */
final class Explanation {
  static final int MAX_CALLS_SHOWN = 40;

  private static final int MAX_CALLS_NAMED = 3;

  private final RecordedHistory history;
  private final long capacity;

  Explanation(RecordedHistory history, long capacity) {
    this.history = history;
    this.capacity = capacity;
  }

  /** A result that is wrong whatever the times. Calls are numbered as in the history. */
  Decision wrongResult(String why, int call, int... related) {
    int[] shown = IntStream.concat(IntStream.of(call), Arrays.stream(related)).toArray();
    return new Decision(
        Verdict.FAIL, name(call) + " " + why, List.of(), timeline(shown, other -> other == call));
  }

  /**
   * An excerpt of {@code calls} that has no linearization; {@code due} is where the search stuck.
   */
  Decision conflict(CallOrder calls, Excerpt conflict, int due) {
    int[] kept = conflict.kept();
    int[] shown =
        IntStream.range(0, kept.length)
            .boxed()
            .sorted(
                Comparator.comparingInt(
                    call -> Math.abs(calls.endRank[kept[call]] - calls.endRank[due])))
            .limit(MAX_CALLS_SHOWN)
            .mapToInt(call -> call)
            .sorted()
            .toArray();
    CallOrder part = conflict.calls();
    List<String> notes = new ArrayList<>();
    if (shown.length < kept.length) {
      notes.add(
          "The smallest conflict found has %d calls. These %d are nearest to where every order fails."
              .formatted(kept.length, shown.length));
    }
    for (int call : shown) {
      if (countsHiddenElements(calls, conflict, call)) {
        int least = conflict.leastHidden()[call];
        int most = conflict.mostHidden()[call];
        notes.add(
            "During %s the queue also holds %s of the elements that are not shown."
                .formatted(name(part.origin[call]), least == most ? most : least + " to " + most));
      }
    }
    byte suspectKind = CallOrder.OFFER;
    for (int call : shown) {
      suspectKind = (byte) Math.max(suspectKind, part.kind[call]);
    }
    int[] suspects = originsOfKind(part, shown, suspectKind);
    String reason =
        "no order of the calls on a FIFO queue"
            + (capacity == HistoryChecker.UNBOUNDED ? "" : " of capacity " + capacity)
            + " explains "
            + Arrays.stream(suspects)
                .limit(MAX_CALLS_NAMED)
                .mapToObj(this::name)
                .collect(joining(" with "))
            + (suspects.length > MAX_CALLS_NAMED ? " and others" : "");
    return new Decision(
        Verdict.FAIL,
        reason,
        notes,
        timeline(
            Arrays.stream(shown).map(call -> part.origin[call]).toArray(),
            call -> Arrays.stream(suspects).anyMatch(suspect -> suspect == call)));
  }

  private static int[] originsOfKind(CallOrder part, int[] among, byte kind) {
    return Arrays.stream(among)
        .filter(call -> part.kind[call] == kind)
        .map(call -> part.origin[call])
        .toArray();
  }

  /** Whether elements that the excerpt leaves out bear on the result of one of its calls. */
  static boolean countsHiddenElements(CallOrder whole, Excerpt excerpt, int call) {
    CallOrder part = excerpt.calls();
    if (part.kind[call] == CallOrder.COUNT) {
      return excerpt.mostHidden()[call] > 0 && whole.mostSize[excerpt.kept()[call]] > 0;
    }
    return part.kind[call] == CallOrder.OFFER
        && excerpt.leastHidden()[call] > 0
        && part.mostSize[call] < part.started(CallOrder.OFFER)[part.firstAfter[call]] - 1;
  }

  String name(int call) {
    int line = history.line(call);
    return history.label(call) + (line == 0 ? "" : " on line " + line);
  }

  private Timeline timeline(int[] shown, IntPredicate highlighted) {
    return new Timeline(
        Arrays.stream(shown)
            .mapToObj(
                call ->
                    new Timeline.Call(
                        history.threadNames.get(history.thread[call]),
                        history.label(call),
                        history.start[call],
                        history.end[call],
                        history.line(call),
                        highlighted.test(call)))
            .sorted(Comparator.comparingLong(Timeline.Call::start))
            .toList());
  }
}
