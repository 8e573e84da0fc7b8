package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.harness.subject.QueueMethod;
import java.util.stream.IntStream;

/** What the specification lets the calls of one history overlook while others are in flight. */
final class Allowances {
  private final RecordedHistory history;
  private final Leeway leeway;
  private final InFlight offers;
  private final InFlight acceptedOffers;
  private final InFlight consumerCalls;

  /** The polls that removed an element, by their ends. */
  private final int[] polls;

  /** From each place in {@link #polls} on, the earliest end of an offer that is not yet polled. */
  private final long[] oldestOfferEnd;

  /** For a count: the elements whose offers ended before it, and whose polls began after it. */
  private final int[] heldThroughout;

  /** Every poll and peek in the history must have an offer. */
  Allowances(RecordedHistory history, Leeway leeway) {
    this.history = history;
    this.leeway = leeway;
    offers = new InFlight(history, call -> history.method(call).offers());
    acceptedOffers = new InFlight(history, call -> history.op(call) == CallType.OFFER);
    consumerCalls = new InFlight(history, call -> history.method(call).consumes());
    polls = IndexSort.byKey(history.callsOf(CallType.POLL).toArray(), call -> history.end[call]);
    boolean[] polled = new boolean[history.count];
    IntStream.of(polls).forEach(poll -> polled[history.offerOf[poll]] = true);
    oldestOfferEnd = new long[polls.length + 1];
    oldestOfferEnd[polls.length] =
        history
            .callsOf(CallType.OFFER)
            .filter(offer -> !polled[offer])
            .mapToLong(offer -> history.end[offer])
            .min()
            .orElse(Long.MAX_VALUE);
    for (int at = polls.length - 1; at >= 0; at--) {
      oldestOfferEnd[at] = Math.min(oldestOfferEnd[at + 1], offerEnd(at));
    }
    heldThroughout = leeway.relaxed() ? countHeldThroughout() : new int[0];
  }

  private long offerEnd(int placeOfPoll) {
    return history.end[history.offerOf[polls[placeOfPoll]]];
  }

  /** Whether the call found nothing, and may do so whatever the queue held. */
  boolean excuses(int call) {
    CallType op = history.op(call);
    if (op != CallType.POLL_NULL && op != CallType.PEEK_NULL) {
      return false;
    }
    QueueMethod method = history.method(call);
    int offer = offers.firstBeside(call);
    if (offer != NONE && leeway.mayMissOffer(method)) {
      return true;
    }
    return (method == QueueMethod.RELAXED_POLL || method == QueueMethod.RELAXED_PEEK)
        && (consumerCalls.firstBeside(call) != NONE
            || (offer != NONE && mayHideHead(call, history.start[offer])));
  }

  /** How many elements a size or an isEmpty may have left out: only those of offers in flight. */
  int uncounted(int call) {
    if (!mayUndercount(call)) {
      return 0;
    }
    long counted = history.op(call) == CallType.SIZE ? history.value[call] : 0;
    int inFlight =
        acceptedOffers.startedBy(history.end[call])
            - acceptedOffers.endedBefore(history.start[call]);
    return counted >= heldThroughout[call] ? inFlight : 0;
  }

  private boolean mayUndercount(int call) {
    CallType op = history.op(call);
    return (op == CallType.SIZE || op == CallType.EMPTY)
        && leeway.mayMissOffer(history.method(call));
  }

  /**
   * Sweeps over the counts by their starts, with the settled elements in a Fenwick tree by poll.
   */
  private int[] countHeldThroughout() {
    int[] pollsByStart = IndexSort.byKey(polls.clone(), poll -> history.start[poll]);
    int[] placeOfPoll = CallOrder.filled(history.count, polls.length);
    for (int place = 0; place < polls.length; place++) {
      placeOfPoll[history.offerOf[pollsByStart[place]]] = place;
    }
    int[] accepted =
        IndexSort.byKey(history.callsOf(CallType.OFFER).toArray(), offer -> history.end[offer]);
    int[] counts = IntStream.range(0, history.count).filter(this::mayUndercount).toArray();
    int[] tree = new int[polls.length + 1];
    int[] held = new int[history.count];
    int settled = 0;
    for (int call : IndexSort.byKey(counts, count -> history.start[count])) {
      for (;
          settled < accepted.length && history.end[accepted[settled]] < history.start[call];
          settled++) {
        for (int node = placeOfPoll[accepted[settled]] + 1;
            node < tree.length;
            node += node & -node) {
          tree[node]++;
        }
      }
      held[call] = settled;
      int begun = InFlight.leading(pollsByStart, poll -> history.start[poll] <= history.end[call]);
      for (int node = begun; node > 0; node -= node & -node) {
        held[call] -= tree[node];
      }
    }
    return held;
  }

  /**
   * Whether the oldest element's offer may have lasted until {@code raceStart}, when the first
   * offer beside the call began. No poll overlaps the call, so the next one names that element.
   */
  private boolean mayHideHead(int call, long raceStart) {
    boolean instant = history.start[call] == history.end[call];
    // A poll at the same instant as the call may have come before it or after it.
    int next =
        InFlight.leading(
            polls,
            poll ->
                history.end[poll] <= history.start[call]
                    && !(instant && history.start[poll] == history.start[call]));
    if (next < polls.length && isAlone(next)) {
      return offerEnd(next) >= raceStart;
    }
    int last = InFlight.leading(polls, poll -> history.end[poll] <= history.start[call]);
    return oldestOfferEnd[last] >= offers.earliestStartEndingFrom(raceStart);
  }

  /** Whether the times show that the poll at this place came before every later one. */
  private boolean isAlone(int place) {
    int poll = polls[place];
    return history.start[poll] < history.end[poll] && consumerCalls.firstBeside(poll) == NONE;
  }
}
