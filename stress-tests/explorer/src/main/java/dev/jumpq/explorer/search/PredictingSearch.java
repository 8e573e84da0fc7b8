package dev.jumpq.explorer.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Searches load buffering, after a search that has ended and found candidates for it. It searches
 * again with one {@link Predictions predicted} read in each execution, then with two, and so on.
 * Nothing proves that this meets every such execution, so the candidates' limit stays.
 */
final class PredictingSearch {
  private static final int MOST_PREDICTIONS = 3;
  private static final int STEPS_AT_ONCE = 512;

  // Each round's steps grow with the first search, so that the whole stays in proportion.
  private static final long LEAST_STEPS = 20_000;
  private static final long MOST_STEPS = 1_000_000;
  private static final long STEPS_FOR_EACH_EXECUTION = 100;

  private final SearchDriver search;
  private final Map<Predictions.Read, Set<Long>> candidates = new HashMap<>();

  PredictingSearch(SearchDriver search) {
    this.search = search;
  }

  void learnFrom(Observations seen) {
    seen.loadBuffering.candidates.forEach(
        (read, values) ->
            candidates.computeIfAbsent(read, unused -> new TreeSet<>()).addAll(values));
  }

  /** {@code executions} is the count of the first search. */
  Tally run(long executions) {
    Tally tally = new Tally(search.referee, search.findings);
    long steps = Math.min(MOST_STEPS, LEAST_STEPS + STEPS_FOR_EACH_EXECUTION * executions);
    for (int wanted = 1; wanted <= MOST_PREDICTIONS && !candidates.isEmpty(); wanted++) {
      if (!round(wanted, steps, tally)) {
        break;
      }
    }
    return tally;
  }

  /** Says whether the round came to its end. */
  private boolean round(int wanted, long steps, Tally tally) {
    Map<Predictions.Read, List<Long>> values = new HashMap<>();
    candidates.forEach((read, known) -> values.put(read, new ArrayList<>(known)));
    // A wrong prediction shows races and reaches code that no real execution does.
    Observations speculative = new Observations(search.machine);
    Execution execution = new Execution(search.machine, speculative, true);
    execution.predictions = new Predictions(execution.graph, values, wanted);
    Systematic driver = new Systematic(execution, tally, new Tasks(), new BitSet());
    driver.begin(Tasks.Task.ROOT);
    for (long taken = 0; taken < steps && !search.mustStop(); taken += STEPS_AT_ONCE) {
      if (driver.advance(STEPS_AT_ONCE)) {
        learnFrom(speculative);
        return true;
      }
    }
    return false;
  }
}
