package dev.jumpq.junit;

import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * How to search one test.
 *
 * @param replay a token, which may be another test's, or ""
 * @param timeLimit makes a search inconclusive, and so never changes what a search finds
 */
record SearchSettings(
    long steps,
    long seed,
    MemoryModel model,
    boolean exhaustive,
    String replay,
    Duration timeLimit) {
  private static final long DEFAULT_STEPS = 2_000_000;
  private static final Duration DEFAULT_TIME_LIMIT = Duration.ofMinutes(10);

  SearchSettings {
    if (steps < 1) {
      throw new IllegalArgumentException("steps must be at least 1, not " + steps);
    }
  }

  /** From configuration parameters, by their names. */
  static SearchSettings from(Function<String, Optional<String>> parameters) {
    return new SearchSettings(
        number(parameters, "jumpq.steps", DEFAULT_STEPS),
        number(parameters, "jumpq.seed", 1),
        parameters
            .apply(MemoryModel.PROPERTY)
            .map(String::strip)
            .map(MemoryModel::named)
            .orElse(MemoryModel.JAVA),
        false,
        parameters.apply("jumpq.replay").orElse("").strip(),
        DEFAULT_TIME_LIMIT);
  }

  private static long number(
      Function<String, Optional<String>> parameters, String name, long otherwise) {
    Optional<String> text = parameters.apply(name).map(String::strip);
    try {
      return text.map(Long::parseLong).orElse(otherwise);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          name + " must be a whole number, not '" + text.orElseThrow() + "'", e);
    }
  }

  SearchSettings with(ExploreTest annotation) {
    return new SearchSettings(
        annotation.steps() == 0 ? steps : annotation.steps(),
        annotation.seed() == 0 ? seed : annotation.seed(),
        model,
        annotation.exhaustive(),
        annotation.replay().isEmpty() ? replay : annotation.replay(),
        timeLimit);
  }

  SearchSettings within(Duration limit) {
    return new SearchSettings(steps, seed, model, exhaustive, replay, limit);
  }

  /** One worker makes the search repeat, and leaves the other processors to other tests. */
  Options options() {
    return Options.defaults()
        .withWorkers(1)
        .withMostSteps(steps)
        .withSeed(seed)
        .withModel(model)
        .withSearchesStrongerModels(true)
        .withBudget(timeLimit)
        .withStopAtFirstViolation(true);
  }
}
