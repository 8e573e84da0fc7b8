package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Calls numbered by start and then end, and the order that their times force on them.
 *
 * <p>One call precedes another if it ends before the other starts. Calls that only touch are
 * concurrent, unless one thread made both and they are not both the same instant.
 *
 * <p>Offers and polls change the queue; the rest are observers. An element is known by the number
 * of its offer.
 */
final class CallOrder {
  static final byte OFFER = 0;
  static final byte POLL = 1;
  static final byte PEEK = 2;

  /** An observer of the size alone: size, isEmpty, a refused offer, or a null poll or peek. */
  static final byte COUNT = 3;

  /** A size that no history reaches, and that can be added to a count without overflow. */
  static final int NO_LIMIT = 1 << 30;

  final int count;

  /** Each call's number in the {@link RecordedHistory}. */
  final int[] origin;

  final byte[] kind;
  final int[] element;

  /** The range of sizes that the queue may have just before each call takes effect. */
  final int[] leastSize;

  final int[] mostSize;

  /** The calls by end and then start, and each call's place in that order. */
  final int[] byEnd;

  final int[] endRank;

  /**
   * For each call, the first call that starts after it ends. It precedes that one and all later
   * ones.
   */
  final int[] firstAfter;

  /** Names a thread's calls at one instant by the first of them. Any other call stands alone. */
  final int[] group;

  /** The group of the same thread that ends just as the call starts, or NONE. */
  final int[] touchedGroup;

  /** Whether a group is some call's {@link #touchedGroup}. */
  final boolean[] touched;

  /** NONE where the name's calls overlap, so that it cannot stand for one thread. */
  final int[] thread;

  private final long[] start;
  private final long[] end;
  private final RecordedHistory history;

  private CallOrder(RecordedHistory history, int[] origin, int[] thread, int threads) {
    this.history = history;
    this.origin = origin;
    this.thread = thread;
    count = origin.length;
    kind = new byte[count];
    element = new int[count];
    leastSize = new int[count];
    mostSize = new int[count];
    start = gather(history.start, origin);
    end = gather(history.end, origin);
    byEnd = IndexSort.byKey(IndexSort.identity(count), call -> end[call]);
    endRank = inverse(byEnd);
    firstAfter = findFirstAfter();
    group = IndexSort.identity(count);
    touchedGroup = new int[count];
    touched = new boolean[count];
    linkTouchingCalls(threads);
  }

  /** Every poll and peek in the history must have an offer, and no size may be negative. */
  static CallOrder of(RecordedHistory history, long capacity) {
    int[] byEnd = IndexSort.byKey(IndexSort.identity(history.count), call -> history.end[call]);
    int[] origin = IndexSort.byKey(byEnd, call -> history.start[call]);
    CallOrder calls =
        new CallOrder(history, origin, threadsOf(history, origin), history.threadNames.size());
    int[] numberOf = inverse(origin);
    int full = (int) Math.min(capacity, NO_LIMIT);
    for (int call = 0; call < calls.count; call++) {
      int offer = history.offerOf[origin[call]];
      calls.element[call] = offer == NONE ? NONE : numberOf[offer];
      calls.classify(call, full);
    }
    return calls;
  }

  private void classify(int call, int full) {
    switch (history.op(origin[call])) {
      case OFFER -> set(call, OFFER, 0, full - 1);
      case POLL -> set(call, POLL, 0, NO_LIMIT);
      case PEEK -> set(call, PEEK, 0, NO_LIMIT);
      case OFFER_FULL -> set(call, COUNT, full, NO_LIMIT);
      case POLL_NULL, PEEK_NULL, EMPTY -> set(call, COUNT, 0, history.uncounted(origin[call]));
      case NOT_EMPTY -> set(call, COUNT, 1, NO_LIMIT);
      case SIZE -> {
        int size = (int) Math.min(history.value[origin[call]], NO_LIMIT);
        set(call, COUNT, size, size + history.uncounted(origin[call]));
      }
      case CLOSE -> throw new IllegalArgumentException("the search knows no close");
    }
  }

  private void set(int call, byte type, int least, int most) {
    kind[call] = type;
    leastSize[call] = least;
    mostSize[call] = most;
  }

  /**
   * Some of the calls, with their size ranges unchanged.
   *
   * @param kept ascending, with the offer of every poll and peek in it
   */
  CallOrder select(int[] kept) {
    Map<Integer, Integer> renumbered = new HashMap<>();
    int[] keptOrigin = new int[kept.length];
    int[] keptThread = new int[kept.length];
    for (int at = 0; at < kept.length; at++) {
      int owner = thread[kept[at]];
      keptOrigin[at] = origin[kept[at]];
      keptThread[at] =
          owner == NONE ? NONE : renumbered.computeIfAbsent(owner, unused -> renumbered.size());
    }
    CallOrder part = new CallOrder(history, keptOrigin, keptThread, renumbered.size());
    for (int at = 0; at < kept.length; at++) {
      int call = kept[at];
      part.element[at] = element[call] == NONE ? NONE : Arrays.binarySearch(kept, element[call]);
      part.set(at, kind[call], leastSize[call], mostSize[call]);
    }
    return part;
  }

  boolean isObserver(int call) {
    return kind[call] >= PEEK;
  }

  /** For each number of calls that have started, how many of them are of this kind. */
  int[] started(byte type) {
    int[] counts = new int[count + 1];
    for (int call = 0; call < count; call++) {
      counts[call + 1] = counts[call] + (kind[call] == type ? 1 : 0);
    }
    return counts;
  }

  boolean precedes(int first, int second) {
    return second >= firstAfter[first]
        || (thread[first] == thread[second]
            && thread[first] != NONE
            && end[first] == start[second]
            && start[first] != end[second]);
  }

  boolean sameTimes(int one, int other) {
    return start[one] == start[other] && end[one] == end[other];
  }

  /** True only if {@code one} precedes every call that {@code other} precedes. */
  boolean endsNoLater(int one, int other) {
    return end[one] < end[other]
        || (end[one] == end[other] && (!touched[group[other]] || group[one] == group[other]));
  }

  /** True only if every call that precedes {@code one} precedes {@code other}. */
  boolean startsNoLater(int one, int other) {
    return start[one] < start[other]
        || (start[one] == start[other]
            && (touchedGroup[one] == NONE || touchedGroup[one] == touchedGroup[other]));
  }

  private int[] findFirstAfter() {
    int[] first = new int[count];
    int started = 0;
    for (int call : byEnd) {
      while (started < count && start[started] <= end[call]) {
        started++;
      }
      first[call] = started;
    }
    return first;
  }

  private void linkTouchingCalls(int threads) {
    int[] latest = filled(threads, NONE);
    Arrays.fill(touchedGroup, NONE);
    for (int call = 0; call < count; call++) {
      if (thread[call] == NONE) {
        continue;
      }
      int previous = latest[thread[call]];
      latest[thread[call]] = call;
      if (previous == NONE || end[previous] != start[call]) {
        continue;
      }
      if (sameTimes(previous, call)) {
        group[call] = group[previous];
        touchedGroup[call] = touchedGroup[previous];
      } else {
        touchedGroup[call] = group[previous];
        touched[group[previous]] = true;
      }
    }
  }

  private static int[] threadsOf(RecordedHistory history, int[] byStart) {
    long[] busyUntil = new long[history.threadNames.size()];
    Arrays.fill(busyUntil, Long.MIN_VALUE);
    int[] ids = IndexSort.identity(busyUntil.length);
    int[] threads = new int[byStart.length];
    for (int at = 0; at < byStart.length; at++) {
      int call = byStart[at];
      int thread = history.thread[call];
      if (history.start[call] < busyUntil[thread]) {
        ids[thread] = NONE;
      }
      busyUntil[thread] = history.end[call];
      threads[at] = thread;
    }
    Arrays.setAll(threads, at -> ids[threads[at]]);
    return threads;
  }

  private static long[] gather(long[] values, int[] indices) {
    long[] gathered = new long[indices.length];
    Arrays.setAll(gathered, at -> values[indices[at]]);
    return gathered;
  }

  private static int[] inverse(int[] permutation) {
    int[] places = new int[permutation.length];
    for (int at = 0; at < permutation.length; at++) {
      places[permutation[at]] = at;
    }
    return places;
  }

  static int[] filled(int length, int value) {
    int[] array = new int[length];
    Arrays.fill(array, value);
    return array;
  }
}
