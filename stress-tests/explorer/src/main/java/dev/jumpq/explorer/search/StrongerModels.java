package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Looks for a search's violations again under each stronger model that it has not ruled out. */
final class StrongerModels {
  // Each search gets a part of what is left of the budget, and a little even if nothing is.
  private static final int PART_OF_THE_REST = 4;
  private static final int LEAST_PART = 20;

  private StrongerModels() {}

  /** {@code search} may stop once it has found all the violations that it is given. */
  static Exploration label(
      Exploration first,
      Options options,
      BiFunction<Options, Set<Violation.Identity>, Exploration> search) {
    List<Violation> violations = new ArrayList<>(first.violations());
    Duration elapsed = first.elapsed();
    for (MemoryModel model : MemoryModel.values()) {
      Set<Violation.Identity> open =
          violations.stream()
              .filter(each -> isOpen(each, model))
              .map(Violation::identity)
              .collect(Collectors.toSet());
      if (open.isEmpty() || options.cancellation().getAsBoolean()) {
        continue;
      }
      Duration time =
          Collections.max(
              List.of(
                  options.budget().minus(elapsed).dividedBy(PART_OF_THE_REST),
                  options.budget().dividedBy(LEAST_PART)));
      Exploration again = search.apply(options.withModel(model).withBudget(time), open);
      elapsed = elapsed.plus(again.elapsed());
      merge(violations, again, model, options.stopAtFirstViolation());
    }
    return first.withViolations(violations).withElapsed(elapsed);
  }

  private static boolean isOpen(Violation violation, MemoryModel model) {
    return model.isStrongerThan(violation.reach().model())
        && !model.isStrongerThan(violation.reach().possible());
  }

  /** A search that stops at its first violation may meet another one, which is just as real. */
  private static void merge(
      List<Violation> violations, Exploration again, MemoryModel model, boolean takesAny) {
    boolean complete = isComplete(again.limits());
    for (Violation found : again.violations()) {
      MemoryModel possible =
          violations.stream()
              .filter(known -> known.identity().equals(found.identity()))
              .map(known -> known.reach().possible())
              .min(Comparator.naturalOrder())
              .orElse(MemoryModel.SEQUENTIAL);
      boolean replaces =
          violations.removeIf(
              known ->
                  known.identity().equals(found.identity())
                      && known.summary().equals(found.summary())
                      && found.reach().model().isStrongerThan(known.reach().model())
                      && (known.steps().isEmpty() || !found.steps().isEmpty()));
      if (replaces
          || (takesAny
              && violations.stream()
                  .noneMatch(known -> known.identity().equals(found.identity())))) {
        violations.add(found.ruledOutAbove(possible));
      }
    }
    if (complete) {
      violations.replaceAll(
          known ->
              isOpen(known, model)
                      && again.violations().stream()
                          .noneMatch(found -> found.identity().equals(known.identity()))
                  ? known.ruledOutAbove(model.nextWeaker())
                  : known);
    }
  }

  /** Whether a search with these limits has ended, and met what the model allows. */
  static boolean isComplete(List<Limit> limits) {
    return limits.stream()
        .allMatch(
            limit ->
                limit.kind().coverage() == Exploration.Coverage.BOUNDED
                    && limit.kind() != Limit.Cause.PAUSING);
  }
}
