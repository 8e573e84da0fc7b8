package dev.jumpq.harness.explore;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Exploration.Coverage;
import dev.jumpq.explorer.Exploration.Race;
import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.Site;
import dev.jumpq.explorer.Violation;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Search;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns explorations into the verdict, counts, notes and counterexamples of a check. */
public final class Findings {
  private static final int MOST_TRACES = 3;
  private static final int MOST_NOTES = 8;

  private Findings() {}

  /** For one jcstress test, with its outcomes. */
  public static Check.Builder ofTest(Check.Builder check, Exploration exploration) {
    for (dev.jumpq.explorer.Outcome outcome : exploration.outcomes()) {
      Expect expect = Expect.valueOf(outcome.expectation().name());
      check.outcome(new Outcome(outcome.id(), expect, outcome.count(), outcome.description()));
    }
    return of(check, List.of(exploration));
  }

  /** For explorations that decide one property together. None at all is no pass. */
  public static Check.Builder of(Check.Builder check, List<Exploration> explorations) {
    long executions = explorations.stream().mapToLong(Exploration::executions).sum();
    check.count("executions", executions);
    explorations.stream()
        .flatMap(Findings::notes)
        .distinct()
        .limit(MOST_NOTES)
        .forEach(check::note);
    Optional<Exploration> unsupported =
        explorations.stream().filter(each -> each.coverage() == Coverage.UNSUPPORTED).findFirst();
    if (unsupported.isEmpty() && executions > 0) {
      boolean all = explorations.stream().allMatch(each -> each.coverage() == Coverage.EXHAUSTIVE);
      check.search(all ? Search.EXHAUSTIVE : Search.SAMPLED);
    }
    List<Violation> violations =
        explorations.stream()
            .flatMap(each -> each.violations().stream())
            .sorted(Comparator.comparingInt(violation -> violation.steps().size()))
            .limit(MOST_TRACES)
            .toList();
    if (!violations.isEmpty()) {
      return check
          .fail(Counterexamples.headline(violations.get(0)))
          .traces(violations.stream().map(Counterexamples::trace).toList());
    }
    if (unsupported.isPresent()) {
      return check.inconclusive("unsupported: " + unsupported.get().limits().get(0).text());
    }
    if (executions == 0) {
      return check.inconclusive("no execution ended within the budget");
    }
    return explorations.stream()
        .flatMap(Findings::possibleHangs)
        .findFirst()
        .map(spin -> check.inconclusive(describe(spin)))
        .orElseGet(check::pass);
  }

  /** A compiler may turn such a loop into a hang. That matters unless the test accepts one. */
  private static Stream<Limit> possibleHangs(Exploration exploration) {
    boolean acceptsHang =
        exploration.outcomes().stream()
            .anyMatch(outcome -> outcome.id().equals("STALE") && !outcome.expectation().fails());
    return exploration.limits().stream()
        .filter(limit -> limit.kind() == Limit.Kind.PLAIN_SPIN && !acceptsHang);
  }

  private static Stream<String> notes(Exploration exploration) {
    return Stream.concat(
        exploration.limits().stream().map(Findings::describe),
        exploration.races().stream().map(Findings::describe));
  }

  private static String describe(Limit limit) {
    Site site = limit.site();
    return site != null && limit.kind().isBlindSpot()
        ? "Blind spot at %s: %s".formatted(place(site), limit.what())
        : "Not exhaustive: " + limit.text();
  }

  private static String describe(Race race) {
    return "Data race on %s, between %s and %s"
        .formatted(race.first().field(), place(race.first()), place(race.second()));
  }

  private static String place(Site site) {
    return Counterexamples.place(site.source());
  }
}
