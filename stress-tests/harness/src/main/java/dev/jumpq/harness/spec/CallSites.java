package dev.jumpq.harness.spec;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Site;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The calls of some kind that a scenario makes, and the exploration that met them. */
public record CallSites(List<Site> found, Exploration exploration) {
  /** Listens through the filter of failing calls, and lets none fail. */
  public static CallSites in(Scenario scenario, Options options, Predicate<Site> wanted) {
    List<Site> asked = new CopyOnWriteArrayList<>();
    Exploration exploration =
        Explorer.explore(scenario, options.withFailingCalls(site -> !asked.add(site)));
    return new CallSites(asked.stream().filter(wanted).toList(), exploration);
  }
}
