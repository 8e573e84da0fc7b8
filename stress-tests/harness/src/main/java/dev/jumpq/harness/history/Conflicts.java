package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import dev.jumpq.harness.history.Excerpts.Excerpt;
import dev.jumpq.harness.history.OrderSearch.Obstacle;
import dev.jumpq.harness.history.OrderSearch.Outcome;
import dev.jumpq.harness.process.Deadline;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a few calls, near where a search is stuck, that have no linearization. */
final class Conflicts {
  /** A conflict names the elements behind a count if there are no more than this. */
  private static final int MAX_ELEMENTS_RESTORED = 8;

  /** Bounds the time spent on making a conflict smaller to a few tenths of a second. */
  private static final long SHRINK_STEPS = 3_000_000;

  /** Preparing a search costs about this many steps a call. */
  private static final int SETUP_STEPS = 4;

  private final OrderSearch search;
  private final CallOrder calls;
  private final Excerpts excerpts;
  private final Deadline deadline;
  private long steps;

  Conflicts(OrderSearch search, Deadline deadline) {
    this.search = search;
    this.deadline = deadline;
    calls = search.calls;
    excerpts = new Excerpts(calls, search.elements);
  }

  /** Tries ever wider windows around the obstacle, for about {@code effort} steps. */
  @Nullable Excerpt nearObstacle(long effort) {
    long limit = steps + effort;
    for (int radius = 1; radius < calls.count && steps < limit; radius *= 3) {
      for (boolean withOpenCalls : new boolean[] {false, true}) {
        Excerpt window = window(radius, withOpenCalls);
        if (isImpossible(window, effort / 4)) {
          return window;
        }
      }
    }
    return null;
  }

  Excerpt everything() {
    return excerpts.of(IndexSort.identity(calls.count));
  }

  /** The calls that end within {@code radius} calls of the obstacle, or are open that near it. */
  private Excerpt window(int radius, boolean withOpenCalls) {
    Obstacle obstacle = search.obstacle();
    int dueRank = calls.endRank[obstacle.due()];
    int opened = calls.firstAfter[obstacle.due()];
    BitSet chosen = new BitSet(calls.count);
    for (int call = 0; call < Math.min(calls.count, opened + radius); call++) {
      int distance = calls.endRank[call] - dueRank;
      if (distance >= -radius && (withOpenCalls || distance <= radius)) {
        chosen.set(call);
        if (calls.element[call] != NONE) {
          chosen.set(calls.element[call]);
        }
      }
    }
    // The elements next in line may hold the others up from any distance in time.
    if (obstacle.head() != NONE) {
      chosen.set(obstacle.head());
    }
    int ranks = Math.min(search.elements.count, obstacle.lowestRank() + radius);
    for (int rank = obstacle.lowestRank(); rank < ranks; rank++) {
      chosen.set(search.elements.offer[rank]);
    }
    return withAllCallsOfElements(chosen, call -> true);
  }

  private Excerpt withAllCallsOfElements(BitSet chosen, IntPredicate wanted) {
    for (int call = 0; call < calls.count; call++) {
      if (calls.element[call] != NONE && chosen.get(calls.element[call]) && wanted.test(call)) {
        chosen.set(call);
      }
    }
    return excerpts.of(chosen.stream().toArray());
  }

  /** Drops observers and elements from an impossible excerpt while it stays impossible. */
  Excerpt shrink(Excerpt conflict) {
    long limit = steps + SHRINK_STEPS;
    int before;
    do {
      before = conflict.kept().length;
      conflict = drop(conflict, calls::isObserver, limit);
      conflict = drop(conflict, call -> calls.kind[call] == CallOrder.OFFER, limit);
    } while (conflict.kept().length < before);
    return withCountedElements(conflict);
  }

  /** Tries to drop runs of the calls that {@code droppable} picks, in ever shorter runs. */
  private Excerpt drop(Excerpt conflict, IntPredicate droppable, long limit) {
    for (int run = Integer.highestOneBit(conflict.kept().length); run > 0; run /= 2) {
      int[] units = Arrays.stream(conflict.kept()).filter(droppable).toArray();
      for (int to = units.length;
          to > 0 && steps < limit && !OrderSearch.isTimeUp(deadline);
          to -= run) {
        int first = units[Math.max(0, to - run)];
        int last = units[to - 1];
        Excerpt smaller =
            excerpts.of(
                Arrays.stream(conflict.kept())
                    .filter(call -> call < first || call > last || !droppable.test(call))
                    .toArray());
        if (isImpossible(smaller, SHRINK_STEPS / 100)) {
          conflict = smaller;
        }
      }
    }
    return conflict;
  }

  /** Shows the hidden elements that a count in the conflict takes in, if they are few. */
  private Excerpt withCountedElements(Excerpt conflict) {
    if (conflict.kept().length > Explanation.MAX_CALLS_SHOWN) {
      return conflict;
    }
    int[] counting =
        IntStream.range(0, conflict.kept().length)
            .filter(call -> Explanation.countsHiddenElements(calls, conflict, call))
            .map(call -> conflict.kept()[call])
            .toArray();
    if (counting.length == 0) {
      return conflict;
    }
    BitSet chosen = new BitSet(calls.count);
    Arrays.stream(conflict.kept()).forEach(chosen::set);
    int restored = 0;
    for (int rank = 0; rank < search.elements.count; rank++) {
      int offer = search.elements.offer[rank];
      if (mayBeQueued(offer, search.elements.pollOf(offer), counting) && !chosen.get(offer)) {
        chosen.set(offer);
        if (++restored > MAX_ELEMENTS_RESTORED) {
          return conflict;
        }
      }
    }
    Excerpt plainer = withAllCallsOfElements(chosen, call -> calls.kind[call] == CallOrder.POLL);
    return isImpossible(plainer, SHRINK_STEPS / 100) ? plainer : conflict;
  }

  private boolean mayBeQueued(int offer, int poll, int[] during) {
    for (int call : during) {
      if (offer < calls.firstAfter[call] && (poll == NONE || call < calls.firstAfter[poll])) {
        return true;
      }
    }
    return false;
  }

  private boolean isImpossible(Excerpt excerpt, long patience) {
    OrderSearch trial = new OrderSearch(excerpt.calls());
    Outcome outcome = trial.run(patience, deadline);
    steps += trial.steps() + (long) SETUP_STEPS * excerpt.kept().length;
    return outcome == Outcome.IMPOSSIBLE;
  }
}
