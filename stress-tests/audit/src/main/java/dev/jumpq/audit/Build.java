package dev.jumpq.audit;

import dev.jumpq.audit.ProbeResult.Depth;
import dev.jumpq.audit.code.Access;
import dev.jumpq.audit.code.Inventory;
import dev.jumpq.audit.code.Place;
import dev.jumpq.audit.code.Routine;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Trace;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * One build of the code, which can be explored with any of its modes changed. Searches are bounded
 * by counts, so that the same code gets the same answers, unless one takes half a minute.
 */
public final class Build {
  /** How many times the effort a weaker build may take before its search is given up. */
  private static final long GROWTH = 30;

  private static final Duration LONGEST_SEARCH = Duration.ofSeconds(30);

  /** The moves of a short search. Most scenarios end within them. */
  private static final long SHORT_SEARCH = 8_000;

  private static final long WIDENING = 5;

  // What setting a scenario up and interpreting its code costs, and one execution, in moves.
  private static final long EFFORT_OF_A_START = 10_000;
  private static final long EFFORT_OF_AN_EXECUTION = 20;

  /** A search that does not end has longer executions, whose moves cost more. */
  private static final long EFFORT_OF_A_SAMPLED_MOVE = 6;

  public final Inventory inventory;
  final BooleanSupplier outOfTime;
  private final long seed;
  private final Footprint.Numbering numbering = new Footprint.Numbering();

  public Build(Inventory inventory, long seed, BooleanSupplier outOfTime) {
    this.inventory = inventory;
    this.seed = seed;
    this.outOfTime = outOfTime;
  }

  /** A short search, which shows what a probe exercises. It is all that a small probe needs. */
  ProbeResult scout(Probe probe) {
    return search(probe, Depth.SHORT, new Footprint(inventory, numbering));
  }

  /** The full search of a probe that has had at least a short one. */
  ProbeResult searchAfter(ProbeResult earlier) {
    return earlier.depth() == Depth.SHORT
        ? search(earlier.probe(), Depth.FULL, earlier.footprint().copy())
        : earlier;
  }

  /** Explores a probe on the code as it is. */
  ProbeResult search(Probe probe) {
    return search(probe, Depth.FULL, new Footprint(inventory, numbering));
  }

  /** For a probe that is too large for its full search. */
  ProbeResult searchWidely(Probe probe) {
    return search(probe, Depth.WIDE, new Footprint(inventory, numbering));
  }

  private ProbeResult search(Probe probe, Depth depth, Footprint footprint) {
    long steps = stepsOf(probe, depth);
    Exploration found = run(probe, options().withCoverage(footprint).withMostSteps(steps));
    Set<BlindSpot> blindSpots = BlindSpot.of(found, inventory);
    footprint.complete(found, blindSpots);
    boolean sampled = found.hasLimit(Limit.Cause.BUDGET);
    long ends = found.executions() + found.effort().deadEnds();
    return new ProbeResult(
        probe,
        found,
        depth == Depth.SHORT && !sampled ? Depth.FULL : depth,
        EFFORT_OF_A_START
            + (sampled
                ? EFFORT_OF_A_SAMPLED_MOVE * steps
                : Math.min(steps, EFFORT_OF_AN_EXECUTION * ends)),
        sampled,
        accessesOf(found),
        footprint,
        blindSpots);
  }

  private static long stepsOf(Probe probe, Depth depth) {
    return switch (depth) {
      case SHORT -> SHORT_SEARCH;
      case FULL -> probe.mostSteps();
      case WIDE -> WIDENING * probe.mostSteps();
    };
  }

  /** Explores a probe again, as widely, with some accesses in other modes. */
  ProbeResult explore(ProbeResult first, Map<Access, Mode> modes) {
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
            ? options.withMostSteps(stepsOf(first.probe(), first.depth()))
            : options.withMostSteps(GROWTH * first.effort());
    Exploration found = run(first.probe(), bounded);
    return new ProbeResult(
        first.probe(),
        found,
        first.depth(),
        first.effort(),
        first.sampled(),
        accessesOf(found),
        new Footprint(inventory, numbering),
        BlindSpot.of(found, inventory));
  }

  private Options options() {
    Options options =
        Options.defaults()
            .withWorkers(1)
            .withSeed(seed)
            .withBudget(LONGEST_SEARCH)
            .withCancellation(outOfTime);
    return inventory.auditsJdk() ? options.withTrustsJdk(false) : options;
  }

  /** A probe whose set-up throws is one that could not be run, and the others go on. */
  private static Exploration run(Probe probe, Options options) {
    try {
      return probe.explorer().apply(options);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError thrown) {
      return Explorer.unsupported(probe.name(), "the scenario cannot be set up: " + thrown);
    }
  }

  private Set<Access> accessesOf(Exploration found) {
    return found.reached().stream()
        .flatMap(site -> inventory.accessAt(site).stream())
        .collect(Collectors.toSet());
  }

  /** A report's entry for an access, before it is judged. */
  AuditedSite.Builder entry(Access access) {
    return entry(inventory.nameOf(access), access.place())
        .field(access.target())
        .kind(access.kind().id())
        .mode(access.nameOf(access.mode()))
        .via(access.via());
  }

  /** A report's entry for code that is no access. */
  AuditedSite.Builder entry(Place place) {
    return entry(inventory.nameOf(place.routine()) + ": code", place);
  }

  private static AuditedSite.Builder entry(String id, Place place) {
    Routine routine = place.routine();
    return AuditedSite.builder(
            id, routine.className(), routine.name(), routine.sourceFile(), place.line())
        .kind("code");
  }

  /** A counterexample in which the steps of some accesses stand out. */
  Trace trace(Violation violation, Collection<Access> marked) {
    return ExplorationChecks.trace(
        violation, step -> inventory.accessAt(step.site()).filter(marked::contains).isPresent());
  }
}
