package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import java.util.Arrays;

/**
 * Cuts parts out of a history so that a part with no linearization proves that the whole has none.
 *
 * <p>An observer can simply be left out. An element that is left out still took up room, so each
 * remaining call's range of sizes shifts and widens by what such elements may have added to it.
 */
final class Excerpts {
  private final CallOrder whole;
  private final Elements elements;
  private final Occupancy occupancy;

  Excerpts(CallOrder whole, Elements elements) {
    this.elements = elements;
    this.whole = whole;
    occupancy = new Occupancy(whole);
  }

  /**
   * An excerpt.
   *
   * @param kept its calls, as the whole numbers them
   * @param leastHidden for each call, the fewest left-out elements that are in the queue during it
   * @param mostHidden likewise, the most
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
  record Excerpt(int[] kept, CallOrder calls, int[] leastHidden, int[] mostHidden) {}

  /** Keeps the given calls, which ascend, but an element only with its offer and its poll. */
  Excerpt of(int[] wanted) {
    int[] kept =
        Arrays.stream(wanted)
            .filter(
                call ->
                    has(wanted, whole.element[call])
                        && has(wanted, elements.pollOf(whole.element[call])))
            .toArray();
    CallOrder part = whole.select(kept);
    Occupancy shown = new Occupancy(part);
    int[] least = new int[kept.length];
    int[] most = new int[kept.length];
    for (int call = 0; call < kept.length; call++) {
      least[call] = Math.max(0, occupancy.least(kept[call]) - shown.least(call));
      most[call] = occupancy.most(kept[call]) - shown.most(call);
      if (part.leastSize[call] > 0) {
        part.leastSize[call] -= most[call];
      }
      // "Empty" is refuted more plainly by one element than by a count of hidden ones.
      if (part.mostSize[call] > 0) {
        part.mostSize[call] -= least[call];
      }
    }
    return new Excerpt(kept, part, least, most);
  }

  private static boolean has(int[] calls, int call) {
    return call == NONE || Arrays.binarySearch(calls, call) >= 0;
  }

  /** Bounds on offers minus polls during each call. They add up over disjoint sets of elements. */
  private static final class Occupancy {
    private final CallOrder calls;

    /** By call: offers that end before it starts, and polls that do. */
    private final int[] offersBefore;

    private final int[] pollsBefore;

    /** By number of calls started: the offers among them, and the polls. */
    private final int[] offersStarted;

    private final int[] pollsStarted;

    Occupancy(CallOrder calls) {
      this.calls = calls;
      offersBefore = before(CallOrder.OFFER);
      pollsBefore = before(CallOrder.POLL);
      offersStarted = calls.started(CallOrder.OFFER);
      pollsStarted = calls.started(CallOrder.POLL);
    }

    private int[] before(byte kind) {
      int[] counts = new int[calls.count + 1];
      for (int call = 0; call < calls.count; call++) {
        if (calls.kind[call] == kind) {
          counts[calls.firstAfter[call]]++;
        }
      }
      IndexSort.accumulate(counts);
      return counts;
    }

    int least(int call) {
      return offersBefore[call] - pollsStarted[calls.firstAfter[call]];
    }

    int most(int call) {
      return offersStarted[calls.firstAfter[call]] - pollsBefore[call];
    }
  }
}
