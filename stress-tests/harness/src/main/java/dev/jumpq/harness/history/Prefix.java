package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

/**
 * The start of a linearization, which grows and shrinks by one move: an offer or a poll.
 *
 * <p>An observer changes nothing, so taking it as soon as its result is right never hurts. Each
 * move therefore takes every such observer with it, and observers are never a choice.
 */
final class Prefix {
  private static final int MAX_EXCHANGE_DISTANCE = 256;

  final boolean[] done;

  /** The observers and the offers that are not done, and that nothing undone ends before. */
  final CallSet openObservers;

  final CallSet openOffers;

  private final CallOrder calls;
  private final Elements elements;
  private final int[] order;
  private final int[] undoneInGroup;

  /** Every element offered so far. The queue is the part from {@link #polls} on. */
  private final int[] offered;

  /** Where in {@link #order} each of those offers stands. */
  private final int[] offeredAt;

  /** Running sums over {@link #offered}, from which any stretch of it has a fingerprint. */
  private final long[] offeredHash;

  private int length;
  private int offers;
  private int polls;
  private long movesHash;

  /** The calls below this number are done or open. */
  private int opened;

  /** The first place in {@link CallOrder#byEnd} that is not done. */
  private int dueRank;

  /** Lower bounds, raised on demand: the first undone move by end, and the first unoffered rank. */
  private int dueMoveRank;

  private int lowestRank;

  Prefix(CallOrder calls, Elements elements) {
    this.calls = calls;
    this.elements = elements;
    done = new boolean[calls.count];
    order = new int[calls.count];
    int[] placeOf = new int[calls.count];
    openObservers = new CallSet(placeOf);
    openOffers = new CallSet(placeOf);
    offered = new int[elements.count];
    offeredAt = new int[elements.count];
    offeredHash = new long[elements.count + 1];
    undoneInGroup = new int[calls.count];
    for (int group : calls.group) {
      undoneInGroup[group]++;
    }
    takeObservers();
  }

  /** The calls in the order they take effect; valid up to {@link #length}. */
  int[] order() {
    return order;
  }

  int length() {
    return length;
  }

  int offers() {
    return offers;
  }

  int polls() {
    return polls;
  }

  int moves() {
    return offers + polls;
  }

  int size() {
    return offers - polls;
  }

  int head() {
    return offers == polls ? NONE : offered[polls];
  }

  /** The undone call that ends first. */
  int due() {
    return calls.byEnd[dueRank];
  }

  /** The lowest rank that is not offered, or the number of elements. */
  int lowestRank() {
    while (lowestRank < elements.count && done[elements.offer[lowestRank]]) {
      lowestRank++;
    }
    return lowestRank;
  }

  /** A fingerprint of the set of moves made. */
  long movesHash() {
    return movesHash;
  }

  /** A fingerprint of the queue's order, as far as the element that offer {@code limit} added. */
  long queueHash(int limit) {
    return offeredHash[Math.min(limit, offers)] - offeredHash[polls];
  }

  /** Whether the queue as it stands gives the call its recorded result. */
  boolean agreesWith(int call) {
    byte kind = calls.kind[call];
    return (kind == CallOrder.POLL || kind == CallOrder.PEEK)
        ? calls.element[call] == head()
        : (calls.leastSize[call] <= size() && size() <= calls.mostSize[call]);
  }

  /** Whether everything that precedes the call is done. */
  boolean isReady(int call) {
    int touched = calls.touchedGroup[call];
    return call < opened && (touched == NONE || undoneInGroup[touched] == 0);
  }

  /** For a call that is not ready, an undone observer that precedes it; NONE if a move does. */
  int observerAheadOf(int call) {
    dueMoveRank = Math.max(dueMoveRank, dueRank);
    while (dueMoveRank < calls.count
        && (done[calls.byEnd[dueMoveRank]] || calls.isObserver(calls.byEnd[dueMoveRank]))) {
      dueMoveRank++;
    }
    if (dueMoveRank < calls.count && calls.precedes(calls.byEnd[dueMoveRank], call)) {
      return NONE;
    }
    if (call >= opened) {
      return due();
    }
    for (int place = 0; place < openObservers.size(); place++) {
      if (calls.precedes(openObservers.get(place), call)) {
        return openObservers.get(place);
      }
    }
    return NONE;
  }

  /** Makes a move that is ready and that the queue agrees with. */
  void extend(int move) {
    if (calls.kind[move] == CallOrder.OFFER) {
      openOffers.remove(move);
      offered[offers] = move;
      offeredAt[offers] = length;
      offeredHash[offers + 1] = offeredHash[offers] + slotHash(offers);
      offers++;
    } else {
      polls++;
    }
    movesHash += Hashing.mix(move);
    take(move);
    takeObservers();
  }

  private long slotHash(int slot) {
    return Hashing.mix((long) slot << 32 | offered[slot]);
  }

  /** The element that stands {@code place} places behind the head. */
  int queued(int place) {
    return offered[polls + place];
  }

  /** Whether the offers of the second element and of one further back could have been exchanged. */
  boolean canExchange(int place) {
    int early = queued(1);
    int late = queued(place);
    int from = offeredAt[polls + 1];
    int to = offeredAt[polls + place];
    if (to - from > MAX_EXCHANGE_DISTANCE || calls.mostSize[early] != calls.mostSize[late]) {
      return false;
    }
    for (int at = to; at >= from; at--) {
      if (calls.precedes(early, order[at]) || calls.precedes(order[at], late)) {
        return false;
      }
    }
    return true;
  }

  /** Exchanges those two offers in hindsight. Doing it again undoes it. */
  void exchange(int place) {
    int early = queued(1);
    int late = queued(place);
    offered[polls + 1] = order[offeredAt[polls + 1]] = late;
    offered[polls + place] = order[offeredAt[polls + place]] = early;
    for (int slot = polls + place; slot >= polls; slot--) {
      offeredHash[slot] = offeredHash[slot + 1] - slotHash(slot);
    }
  }

  /** Takes back the last move and its observers, and returns the move. */
  int retract() {
    int call;
    do {
      call = order[--length];
      done[call] = false;
      undoneInGroup[calls.group[call]]++;
      dueRank = Math.min(dueRank, calls.endRank[call]);
      if (calls.isObserver(call)) {
        openObservers.add(call);
      }
    } while (calls.isObserver(call));
    if (calls.kind[call] == CallOrder.OFFER) {
      openOffers.add(call);
      offers--;
      lowestRank = Math.min(lowestRank, elements.rankOf[call]);
    } else {
      polls--;
    }
    movesHash -= Hashing.mix(call);
    dueMoveRank = Math.min(dueMoveRank, calls.endRank[call]);
    for (int limit = calls.firstAfter[due()]; opened > limit; ) {
      opened--;
      if (calls.kind[opened] != CallOrder.POLL) {
        (calls.isObserver(opened) ? openObservers : openOffers).remove(opened);
      }
    }
    return call;
  }

  private void takeObservers() {
    boolean rescan = true;
    while (true) {
      while (rescan) {
        rescan = false;
        for (int place = openObservers.size() - 1; place >= 0; place--) {
          int observer = openObservers.get(place);
          if (agreesWith(observer) && isReady(observer)) {
            openObservers.remove(observer);
            rescan |= take(observer);
          }
        }
      }
      while (dueRank < calls.count && done[calls.byEnd[dueRank]]) {
        dueRank++;
      }
      if (dueRank == calls.count || opened == calls.firstAfter[due()]) {
        return;
      }
      openUpTo(calls.firstAfter[due()]);
    }
  }

  /** Calls open in an order that puts each after those that precede it, so one pass is enough. */
  private void openUpTo(int limit) {
    while (opened < limit) {
      int call = opened++;
      if (calls.kind[call] == CallOrder.OFFER) {
        openOffers.add(call);
      } else if (calls.isObserver(call)) {
        if (agreesWith(call) && isReady(call)) {
          take(call);
        } else {
          openObservers.add(call);
        }
      }
    }
  }

  /** Returns whether that lets a later call of the same thread go ahead. */
  private boolean take(int call) {
    done[call] = true;
    order[length++] = call;
    int group = calls.group[call];
    return --undoneInGroup[group] == 0 && calls.touched[group];
  }
}
