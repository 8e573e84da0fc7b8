package dev.jumpq.harness.faults;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.SecondSearches;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The explorations that decide one check. None is started after a violation. */
final class Explorations {
  /** Pauses are few and soon done, so they are cut short only when all time is up. */
  private static final Duration LEAST_PAUSING_TIME = Duration.ofSeconds(5);

  private static final Duration LEAST_SEARCH = Duration.ofMillis(30);

  /** With more actors, a search would see too little to be worth its time. */
  static final int MOST_SEARCHED = 3;

  private final List<Exploration> done = new ArrayList<>();

  static Options pausing(Session session, Pausing pausing) {
    return Options.defaults()
        .withWorkers(1)
        .withPausing(pausing)
        .withBudget(Collections.max(List.of(session.suiteDeadline().left(), LEAST_PAUSING_TIME)));
  }

  private Optional<Exploration> add(Function<Options, Exploration> search, Options options) {
    if (done.stream().anyMatch(exploration -> !exploration.violations().isEmpty())) {
      return Optional.empty();
    }
    Exploration exploration = SecondSearches.enough(search, options, done);
    done.add(exploration);
    return Optional.of(exploration);
  }

  /**
   * Injects each fault in turn: first with the first thread paused at each step, which always ends,
   * and then under every interleaving that the time allows.
   */
  void addWithFaults(Session session, List<Scenario> scenarios, UnaryOperator<Options> faults) {
    IdentityHashMap<Scenario, Exploration> paused = new IdentityHashMap<>();
    for (Scenario scenario : scenarios) {
      if (scenario.actors().size() > 1) {
        add(
                each -> Explorer.explore(scenario, each),
                faults.apply(pausing(session, Pausing.WHILE_OTHERS_RUN)))
            .ifPresent(exploration -> paused.put(scenario, exploration));
      }
    }
    List<Scenario> small =
        scenarios.stream().filter(scenario -> scenario.actors().size() <= MOST_SEARCHED).toList();
    for (int left = small.size(); left > 0; left--) {
      Scenario scenario = small.get(small.size() - left);
      // One thread has one schedule, so its search ends soon and must not be cut short.
      Duration time =
          scenario.actors().size() == 1
              ? LEAST_PAUSING_TIME
              : Collections.max(List.of(session.deadline().share(1, left), LEAST_SEARCH));
      add(
              each -> Explorer.explore(scenario, each),
              faults.apply(Options.defaults().withSeed(session.seed()).withBudget(time)))
          // An exhaustive search includes the paused schedules, whose limit then no longer holds.
          .filter(search -> search.coverage() == Coverage.EXHAUSTIVE)
          .ifPresent(search -> done.remove(paused.get(scenario)));
    }
  }

  /** The check of a trial whose searches pause their first thread at each step in turn. */
  static Check.Builder paused(Session session, Check.Builder check, FaultSearch.Source trial) {
    Explorations explorations = new Explorations();
    trial
        .searches(session.subject())
        .forEach(
            search ->
                explorations.add(
                    options -> search.explorer().apply(search.subject(), options),
                    pausing(session, Pausing.NONE)));
    // Neither "exhaustive" nor "sampled" describes one execution for each pause.
    explorations.addTo(check).search(null);
    boolean cutShort =
        explorations.done.stream()
            .map(Exploration::coverage)
            .anyMatch(List.of(Coverage.SAMPLED, Coverage.STOPPED)::contains);
    return check.build().verdict() == Verdict.PASS && cutShort
        ? check.inconclusive("the budget ran out before the last pause")
        : check;
  }

  Check.Builder addTo(Check.Builder check) {
    return ExplorationChecks.of(check, done);
  }
}
