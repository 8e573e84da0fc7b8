package dev.jumpq.harness.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every way to wait against every way to end the wait, with one waiter and with two. The waker is
 * the first thread, so that the explorer can hold it back until the others have parked.
 */
final class WaitingPairs {
  private WaitingPairs() {}

  static String[] forElements() {
    return pairs(
        "EMPTY",
        "FULL_SHIFTED: timedOffer:5 poll poll",
        List.of("take", "patientPoll", "timedDrain:1"),
        List.of(
            "offer",
            "add",
            "put",
            "timedOffer:5",
            "patientOffer",
            "tryOffer",
            "relaxedOffer",
            "offerIfSizeBelow:3",
            "fill:1"),
        List.of("offerBatch:%d", "addAll:%d"));
  }

  static String[] forRoom() {
    return pairs(
        "FULL_SHIFTED",
        "EMPTY: timedPoll:5 offer=101 offer=102",
        List.of("put", "patientOffer"),
        List.of(
            "poll",
            "removeHead",
            "take",
            "timedPoll:5",
            "relaxedPoll",
            "timedDrain:1",
            "remove=10%d",
            "removeIf=10%d",
            "removeAll=10%d",
            "iteratorRemove=10%d"),
        List.of("drain:%d", "drainTo:%d", "clear"));
  }

  /**
   * The scripts, in the {@link Notation}.
   *
   * @param gaveUp a wait on the waker's side that times out. It must leave nothing in its way
   * @param single calls that serve one waiter, of which the waker makes one for each
   * @param bulk calls that serve as many as they are told to
   */
  private static String[] pairs(
      String start, String gaveUp, List<String> waits, List<String> single, List<String> bulk) {
    List<String> scripts = new ArrayList<>();
    for (String waker : Stream.concat(single.stream(), bulk.stream()).toList()) {
      String twice = (single.contains(waker) ? waker.formatted(1) + " " : "") + waker.formatted(2);
      scripts.add(gaveUp + " " + waker.formatted(1));
      for (String wait : waits) {
        scripts.add("%s: %s | %s".formatted(start, waker.formatted(1), wait));
        scripts.add("%s: %s | %s | %s".formatted(start, twice, waits.get(0), wait));
      }
    }
    return scripts.toArray(String[]::new);
  }
}
