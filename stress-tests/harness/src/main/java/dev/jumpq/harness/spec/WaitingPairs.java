package dev.jumpq.harness.spec;

import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.harness.subject.QueueMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every way to wait against every way to end the wait, with one waiter and with two. The waker is
 * the first thread, so that the explorer can hold it back until the others have parked. Where one
 * of two waiters times out, that one is first, so that the wake-up meets it at each of its steps.
 */
final class WaitingPairs {
  private static final Set<List<QueueMethod>> BRIEF_AND_LASTING =
      Set.of(
          List.of(QueueMethod.TIMED_POLL, QueueMethod.TAKE),
          List.of(QueueMethod.TIMED_OFFER, QueueMethod.PUT));

  private WaitingPairs() {}

  static String[] forElements() {
    return pairs(
        "EMPTY",
        "timedPoll:5",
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
        "timedOffer:5",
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

  /** A brief waiter is paused behind the lasting one, and so is the newer of the two. */
  static Pausing pausingOf(Script script) {
    List<QueueMethod> firsts =
        script.threads().stream()
            .flatMap(calls -> calls.stream().limit(1))
            .map(Operation::kind)
            .limit(2)
            .toList();
    return script.threads().size() > 2 && BRIEF_AND_LASTING.contains(firsts)
        ? Pausing.BEHIND_SECOND_ACTOR
        : Pausing.WHILE_OTHERS_RUN;
  }

  /**
   * The scripts, in the {@link Notation}.
   *
   * @param brief a wait that times out. It must not take another waiter's wake-up with it
   * @param gaveUp a wait on the waker's side that times out. It must leave nothing in its way
   * @param single calls that serve one waiter, of which the waker makes one for each
   * @param bulk calls that serve as many as they are told to
   */
  private static String[] pairs(
      String start,
      String brief,
      String gaveUp,
      List<String> waits,
      List<String> single,
      List<String> bulk) {
    List<String> scripts = new ArrayList<>();
    for (String waker : Stream.concat(single.stream(), bulk.stream()).toList()) {
      String twice = (single.contains(waker) ? waker.formatted(1) + " " : "") + waker.formatted(2);
      scripts.add(gaveUp + " " + waker.formatted(1));
      if (bulk.contains(waker) || waker.equals(single.get(0))) {
        scripts.add("%s: %s | %s | %s".formatted(start, brief, waits.get(0), twice));
      }
      for (String wait : waits) {
        scripts.add("%s: %s | %s".formatted(start, waker.formatted(1), wait));
        scripts.add("%s: %s | %s | %s".formatted(start, twice, waits.get(0), wait));
      }
    }
    return scripts.toArray(String[]::new);
  }
}
