package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Pausing;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.explore.Findings;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.reports.model.Check;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The explorations that decide one check. None is started after a violation. */
final class Explorations {
  /** Pauses are few and soon done, so they are cut short only when all time is up. */
  private static final Duration LEAST_PAUSING_TIME = Duration.ofSeconds(5);

  private final List<Exploration> done = new ArrayList<>();

  static Options pausing(Session session, Pausing pausing) {
    return Options.defaults()
        .withWorkers(1)
        .withPausing(pausing)
        .withBudget(Collections.max(List.of(session.suiteDeadline().left(), LEAST_PAUSING_TIME)));
  }

  void add(Scenario scenario, Options options) {
    if (done.stream().allMatch(exploration -> exploration.violations().isEmpty())) {
      done.add(Explorer.explore(scenario, options));
    }
  }

  /** How many executions had a call that ended in {@code result}. */
  long executionsWith(String result) {
    return done.stream()
        .flatMap(exploration -> exploration.outcomes().stream())
        .filter(outcome -> outcome.id().contains(result))
        .mapToLong(outcome -> outcome.count())
        .sum();
  }

  boolean wereAllWhole() {
    return done.stream()
        .map(Exploration::coverage)
        .noneMatch(List.of(Exploration.Coverage.SAMPLED, Exploration.Coverage.STOPPED)::contains);
  }

  Check.Builder check(Session session, Property property) {
    return Findings.of(session.check(property), done);
  }
}
