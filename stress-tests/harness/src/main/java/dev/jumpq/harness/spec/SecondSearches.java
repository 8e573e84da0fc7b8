package dev.jumpq.harness.spec;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Judgement;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Function;

/** What follows a search that its budget cut short before it found anything. */
public final class SecondSearches {
  private static final Duration SECOND_TRY = Duration.ofSeconds(2);

  private SecondSearches() {}

  /**
   * A search that is cut short may never let the waiters park first. So the first thread is then
   * also paused at each of its steps, which always ends. Gives that run if it finds a violation.
   */
  public static Exploration orPaused(
      Exploration searched, Script script, Scenario scenario, Options options) {
    if (!wasCutShort(searched)) {
      return searched;
    }
    Exploration paused =
        Explorer.explore(scenario, options.withPausing(WaitingPairs.pausingOf(script)));
    return paused.violations().isEmpty() ? searched : paused;
  }

  /**
   * Searches, and again for a count and not a time if a busy machine left too few executions.
   *
   * @param earlier the other explorations of the same check, whose executions count too
   */
  public static Exploration enough(
      Function<Options, Exploration> search, Options options, Collection<Exploration> earlier) {
    Exploration first = search.apply(options);
    long executions =
        first.executions() + earlier.stream().mapToLong(Exploration::executions).sum();
    return wasCutShort(first) && executions < Judgement.FEWEST_EXECUTIONS
        ? search.apply(
            options.withBudget(SECOND_TRY).withMostExecutions(Judgement.FEWEST_EXECUTIONS))
        : first;
  }

  private static boolean wasCutShort(Exploration search) {
    return search.hasLimit(Limit.Cause.BUDGET) && search.violations().isEmpty();
  }
}
