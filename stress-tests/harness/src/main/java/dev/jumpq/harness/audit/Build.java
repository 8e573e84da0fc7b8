package dev.jumpq.harness.audit;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Exploration.Coverage;
import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.Mode;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Site;
import dev.jumpq.explorer.Step;
import dev.jumpq.explorer.Violation;
import dev.jumpq.harness.audit.Sighting.Doubt;
import dev.jumpq.harness.audit.code.Access;
import dev.jumpq.harness.audit.code.Inventory;
import dev.jumpq.harness.audit.code.Place;
import dev.jumpq.harness.explore.Counterexamples;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Trace;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One build of a queue, which can be explored with any of its modes changed. Searches are bounded
 * by counts and not by time, so that the same code gets the same answers on any machine.
 */
final class Build {
  /** A script that has more executions than this is sampled. */
  private static final long LARGEST_SCRIPT = 4_000;

  private static final long LARGEST_LITMUS_TEST = 200_000;

  /** Shared out among the subjects. */
  private static final long SAMPLES = 4_000;

  /** How many times as many executions a weaker build may have before its search is given up. */
  private static final long GROWTH = 30;

  private static final Duration LONGEST_SEARCH = Duration.ofSeconds(5);

  private static final String RACE =
      "it is part of a data race, and a compiler may move, merge or split a plain access";

  final Inventory inventory;
  final List<Probe> probes;

  /** The tests that did not become probes. */
  final List<Check> unfit;

  final Deadline end;
  private final long seed;
  private final long samples;
  private final Set<Place> executed = ConcurrentHashMap.newKeySet();

  Build(List<SubjectSpec> specs, long seed, int depth, Deadline end) {
    List<Subject> subjects = specs.stream().map(Subject::load).toList();
    this.seed = seed;
    this.end = end;
    samples = SAMPLES / subjects.size();
    inventory = new Inventory(subjects);
    Probes found = new Probes(subjects, seed, depth);
    probes = found.all;
    unfit = found.unfit;
  }

  /** Explores a probe on the code as it is. */
  Sighting explore(Probe probe) {
    Options options =
        options().withCoverage(frame -> inventory.placeOf(frame).ifPresent(executed::add));
    Exploration search =
        probe
            .explorer()
            .apply(
                options.withMostExecutions(
                    probe.script().isEmpty() ? LARGEST_LITMUS_TEST : LARGEST_SCRIPT));
    if (search.coverage() != Coverage.SAMPLED || !search.violations().isEmpty()) {
      return sighting(probe, search, search.coverage() == Coverage.SAMPLED);
    }
    return sighting(probe, probe.explorer().apply(options.withSamplesOnly(samples)), true);
  }

  /** Explores a probe again, as widely, with some accesses in other modes. */
  Sighting explore(Sighting first, Map<Access, Mode> modes) {
    Options options =
        options()
            .withStopAtFirstViolation(!first.isFaulty())
            .withModes(
                site ->
                    inventory
                        .accessAt(site)
                        .filter(modes::containsKey)
                        .map(
                            access ->
                                access.modeOf(site, modes.getOrDefault(access, access.mode())))
                        .orElse(site.mode()));
    Options bounded =
        first.sampled()
            ? options.withSamplesOnly(samples)
            : options.withMostExecutions(
                GROWTH * first.exploration().executions() + LARGEST_SCRIPT);
    return sighting(first.probe(), first.probe().explorer().apply(bounded), first.sampled());
  }

  private Options options() {
    return Options.defaults()
        .withWorkers(1)
        .withSeed(seed)
        .withBudget(LONGEST_SEARCH)
        .withCancellation(end::passed);
  }

  private Sighting sighting(Probe probe, Exploration found, boolean sampled) {
    Set<Doubt> doubts = new HashSet<>();
    for (Limit limit : found.limits()) {
      Optional.ofNullable(limit.kind().isBlindSpot() ? limit.site() : null)
          .flatMap(inventory::accessAt)
          .ifPresent(at -> doubts.add(new Doubt(at, limit.what())));
    }
    accessesAt(found.races().stream().flatMap(race -> Stream.of(race.first(), race.second())))
        .forEach(racy -> doubts.add(new Doubt(racy, RACE)));
    return new Sighting(probe, found, sampled, accessesAt(found.reached().stream()), doubts);
  }

  private Set<Access> accessesAt(Stream<Site> sites) {
    return sites.flatMap(site -> inventory.accessAt(site).stream()).collect(Collectors.toSet());
  }

  /** Whether some probe has run the instruction. */
  boolean hasRun(Place place) {
    return executed.contains(place);
  }

  /** A counterexample in which the steps of some accesses stand out. */
  Trace trace(Violation violation, Collection<Access> marked) {
    return Counterexamples.trace(
        violation,
        step -> inventory.accessAt(step.site()).filter(marked::contains).isPresent(),
        this::location);
  }

  /** Where the queue's logic asks for an access, and not inside the helper that makes it. */
  private String location(Step step) {
    return inventory
        .accessAt(step.site())
        .map(Access::place)
        .filter(place -> place.line() > 0)
        .map(Place::fileAndLine)
        .orElse(Counterexamples.place(step.site().source()));
  }
}
