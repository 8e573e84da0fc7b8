package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import java.util.Arrays;

/**
 * What polls and peeks reveal about the order of the elements.
 *
 * <p>Elements are ranked by the earliest end of a call that returned them, and those that stay in
 * the queue come last. With one consumer that is their only possible order. Otherwise it is the
 * order to try first, and no element has to come before one of lower rank because of such calls.
 */
final class Elements {
  final int count;

  /** Each rank's offer, and each offer's rank. */
  final int[] offer;

  final int[] rankOf;

  private final CallOrder calls;

  /** By rank: the poll, and the poll or peek that ends first and that starts last; or NONE. */
  private final int[] poll;

  private final int[] firstSeen;
  private final int[] lastSeen;

  /** By rank: whether it has a peek that cannot simply go right before its poll. */
  private final boolean[] peeked;

  /** By rank: whether every higher rank must come later. */
  private final boolean[] settled;

  /** Each element must be polled at most once. */
  Elements(CallOrder calls) {
    this.calls = calls;
    int[] first = CallOrder.filled(calls.count, NONE);
    offer = rankedOffers(calls, first);
    count = offer.length;
    rankOf = new int[calls.count];
    firstSeen = new int[count];
    for (int rank = 0; rank < count; rank++) {
      rankOf[offer[rank]] = rank;
      firstSeen[rank] = first[offer[rank]];
    }
    poll = CallOrder.filled(count, NONE);
    lastSeen = CallOrder.filled(count, NONE);
    peeked = new boolean[count];
    findPolls();
    findPeeks();
    settled = findSettled();
  }

  private static int[] rankedOffers(CallOrder calls, int[] firstSeen) {
    int[] offers = new int[calls.count];
    int[] key = new int[calls.count];
    boolean[] polled = new boolean[calls.count];
    int found = 0;
    int tie = 0;
    for (int at = 0; at < calls.count; at++) {
      int call = calls.byEnd[at];
      if (!calls.sameTimes(call, calls.byEnd[tie])) {
        tie = at;
      }
      int element = calls.element[call];
      if (element == call) {
        offers[found++] = call;
      } else if (element != NONE) {
        polled[element] |= calls.kind[call] == CallOrder.POLL;
        if (firstSeen[element] == NONE) {
          firstSeen[element] = call;
          key[element] = tie;
        }
      }
    }
    // The sort is stable, so equals stay in the order in which their offers end.
    return IndexSort.byKey(
        Arrays.copyOf(offers, found),
        call -> polled[call] ? key[call] : calls.count + (firstSeen[call] == NONE ? 1L : 0L));
  }

  private void findPolls() {
    for (int call = 0; call < calls.count; call++) {
      if (calls.kind[call] == CallOrder.POLL || calls.kind[call] == CallOrder.PEEK) {
        int rank = rankOf[calls.element[call]];
        lastSeen[rank] = call;
        if (calls.kind[call] == CallOrder.POLL) {
          poll[rank] = call;
        }
      }
    }
  }

  private void findPeeks() {
    for (int call = 0; call < calls.count; call++) {
      if (calls.kind[call] == CallOrder.PEEK) {
        int removal = pollOf(calls.element[call]);
        peeked[rankOf[calls.element[call]]] |=
            removal == NONE
                || !calls.startsNoLater(call, removal)
                || !calls.endsNoLater(removal, call);
      }
    }
  }

  private boolean[] findSettled() {
    boolean[] found = new boolean[count];
    int earliestRival = Integer.MAX_VALUE;
    for (int rank = count - 1; rank >= 0; rank--) {
      if (poll[rank] == NONE) {
        found[rank] = firstSeen[rank] != NONE;
      } else {
        found[rank] = earliestRival >= calls.firstAfter[firstSeen[rank]];
        earliestRival = Math.min(earliestRival, lastSeen[rank]);
      }
    }
    return found;
  }

  /** The poll that removed an element; NONE if it stayed, or for NONE. */
  int pollOf(int element) {
    return element == NONE ? NONE : poll[rankOf[element]];
  }

  /** Whether polls and peeks leave it open that {@code element} left before {@code other}. */
  boolean mayOvertake(int element, int other) {
    return pollOf(element) != NONE
        && pollOf(other) != NONE
        && !calls.precedes(firstSeen[rankOf[other]], lastSeen[rankOf[element]]);
  }

  /** Whether no higher rank may be offered before this one. */
  boolean isSettled(int rank) {
    return settled[rank];
  }

  /** Whether {@code rank} must wait for a lower one, given the lowest that is not yet offered. */
  boolean mustWait(int rank, int lowest, boolean[] done) {
    if (poll[rank] == NONE) {
      return rank != lowest && firstSeen[lowest] != NONE;
    }
    for (int lower = lowest; lower < rank; lower++) {
      if (!done[offer[lower]] && calls.precedes(firstSeen[lower], lastSeen[rank])) {
        return true;
      }
      if (calls.firstAfter[firstSeen[lower]] > calls.firstAfter[lastSeen[rank]]) {
        break;
      }
    }
    return false;
  }

  /**
   * Whether, when both can be offered now, any linearization that offers {@code other} next still
   * holds with the two elements exchanged.
   */
  boolean canReplace(int rank, int other) {
    if (!calls.endsNoLater(offer[rank], offer[other])
        || calls.mostSize[offer[rank]] > calls.mostSize[offer[other]]
        || peeked[rank]
        || peeked[other]) {
      return false;
    }
    if (poll[rank] == NONE || poll[other] == NONE) {
      return poll[rank] == poll[other];
    }
    return calls.endsNoLater(poll[rank], poll[other])
        && calls.startsNoLater(poll[rank], poll[other]);
  }

  /**
   * For each number of calls that have started, the most offers that can have taken effect. An
   * offer counts only once the offers of the elements known to be ahead of it have started too.
   */
  int[] offersPossible() {
    int[] possible = new int[calls.count + 1];
    int[] latestUpTo = new int[count];
    int seen = 0;
    int previous = 0;
    for (int rank = 0; rank < count; rank++) {
      int ahead = poll[rank] == NONE ? seen : ranksSeenBefore(rank);
      int ready = Math.max(offer[rank], ahead == 0 ? 0 : latestUpTo[ahead - 1]);
      if (ahead < rank
          && poll[rank] != NONE
          && calls.precedes(firstSeen[rank - 1], lastSeen[rank])) {
        ready = Math.max(ready, previous);
      }
      possible[ready + 1]++;
      latestUpTo[rank] = Math.max(ready, rank == 0 ? 0 : latestUpTo[rank - 1]);
      seen += firstSeen[rank] == NONE ? 0 : 1;
      previous = ready;
    }
    IndexSort.accumulate(possible);
    return possible;
  }

  /** How many of the lowest ranks were returned by a call that ended before this one's started. */
  private int ranksSeenBefore(int rank) {
    int low = 0;
    int high = rank;
    // The answer is nearly always close to the rank, so the probes start there and widen.
    for (int stride = 1; low < high; stride = Math.min(stride * 2, count)) {
      int probe = Math.max(high - stride, (low + high) >>> 1);
      if (calls.firstAfter[firstSeen[probe]] <= lastSeen[rank]) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return low;
  }
}
