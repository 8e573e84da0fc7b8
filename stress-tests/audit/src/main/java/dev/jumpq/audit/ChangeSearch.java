package dev.jumpq.audit;

import dev.jumpq.audit.Regressions.Failure;
import dev.jumpq.audit.Regressions.Origin;
import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.explorer.model.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Looks for what some changes have broken, and spends its time where they run.
 *
 * <p>Each probe gets a short search. Those that did not end get a full one, the nearest to a change
 * first. Then scenarios are grown. It ends once every change is harmful.
 */
final class ChangeSearch {
  /** Later failures are mostly the same fault again. */
  private static final int MOST_REGRESSIONS = 12;

  /** A loop that the explorer cannot see to its end costs a whole search each time. */
  private static final int MOST_UNRUNNABLE = 2;

  // In ProbeResult.effort: for the full searches that are not required, and for growing scenarios.
  private static final long EFFORT_OF_FULL_SEARCHES = 8_000_000;
  private static final long EFFORT_OF_GROWTH = 8_000_000;

  /** A violation that the base lacks, and the changes that share the blame. */
  record Harm(ProbeResult witness, Violation violation, List<Difference> culprits) {}

  /** The changes to judge. Under a shard there are others, which may still take the blame. */
  final List<ChangeGoal> goals;

  final Regressions regressions;

  /** The latest search of each probe, in the order of the probes. */
  private final Map<List<Object>, ProbeResult> results = new LinkedHashMap<>();

  final Map<List<Object>, Failure> failures = new LinkedHashMap<>();
  final Map<Difference, Harm> harms = new HashMap<>();

  /** Why a change that was not seen to do harm may yet do it. */
  final Map<Difference, List<String>> doubts = new HashMap<>();

  private final Build build;
  private final Blame blame;
  private final Runnable onHarm;
  private final Set<BlindSpot> blamed = new HashSet<>();
  private int regressionCount;
  private int unrunnableCount;
  private long effortLeft;

  ChangeSearch(
      Build build, Build base, Differences differences, List<Difference> chosen, Runnable onHarm) {
    this.build = build;
    this.onHarm = onHarm;
    regressions = new Regressions(build, base, differences);
    List<ChangeGoal> all =
        differences.list().stream()
            .map(
                each ->
                    new ChangeGoal(
                        each, build.inventory, () -> !harms.containsKey(each) && !isOver()))
            .toList();
    goals = all.stream().filter(goal -> chosen.contains(goal.difference)).toList();
    blame = new Blame(build, all);
  }

  /** A depth above 1 multiplies the effort. */
  void run(Stream<List<Probe>> batches, int depth) {
    for (Iterator<List<Probe>> rest = batches.iterator(); !isOver() && rest.hasNext(); ) {
      List<Probe> fresh =
          rest.next().stream().filter(probe -> !results.containsKey(probe.key())).toList();
      InParallel.inOrder(fresh, build::scout, this::take, this::isOver);
    }
    searchInFull(
        each -> each.probe().rank() == Probe.Rank.REQUIRED && distance(each) <= Goal.RAN,
        Long.MAX_VALUE);
    // Changes tend to lie on the same paths, so each further one needs less.
    double share = depth * Math.sqrt(Math.max(1, goals.size()));
    searchInFull(this::isRelated, (long) (share * EFFORT_OF_FULL_SEARCHES));
    new ProbeGrowth(build, goals, results(), this::takeGrown)
        .grow((long) (share * EFFORT_OF_GROWTH));
  }

  List<ProbeResult> results() {
    return List.copyOf(results.values());
  }

  /** The nearest first, and among equals the checks take turns. */
  private void searchInFull(Predicate<ProbeResult> wanted, long effort) {
    List<ProbeResult> open =
        results().stream()
            .filter(each -> each.depth() == ProbeResult.Depth.SHORT && !each.isFaulty())
            .filter(wanted)
            .toList();
    Map<String, Integer> counts = new HashMap<>();
    Map<List<Object>, Integer> turns = new HashMap<>();
    open.forEach(
        each -> turns.put(each.probe().key(), counts.merge(each.probe().name(), 1, Integer::sum)));
    effortLeft = effort;
    InParallel.inOrder(
        open.stream()
            .sorted(
                Comparator.comparingInt(this::distance)
                    .thenComparing(each -> turns.getOrDefault(each.probe().key(), 0)))
            .toList(),
        build::searchAfter,
        result -> {
          effortLeft -= result.effort();
          take(result);
        },
        () -> effortLeft <= 0 || isOver());
  }

  /** Whether it stopped because so many scenarios fail or cannot run that the rest add nothing. */
  boolean gaveUp() {
    return regressionCount >= MOST_REGRESSIONS || unrunnableCount >= MOST_UNRUNNABLE;
  }

  private boolean isOver() {
    return gaveUp()
        || build.outOfTime.getAsBoolean()
        || (regressionCount > 0
            && goals.stream().allMatch(goal -> harms.containsKey(goal.difference)));
  }

  /** Whether it ran a change, or something that could call one. */
  boolean isRelated(ProbeResult result) {
    return distance(result) != Goal.UNRELATED;
  }

  /** With no change in sight every probe matters: the builds may differ where no call shows it. */
  private int distance(ProbeResult result) {
    return blame.changes().isEmpty()
        ? Goal.RAN
        : goals.stream()
            .mapToInt(goal -> goal.distance(result.footprint()))
            .min()
            .orElse(Goal.UNRELATED);
  }

  /**
   * A scenario that was only grown, and that the explorer cannot run on either build, is dropped.
   */
  private void takeGrown(ProbeResult result) {
    if (result.isUsable()
        || result.isFaulty()
        || regressions.twinOf(result).filter(ProbeResult::isUsable).isPresent()) {
      take(result);
    }
  }

  private void take(ProbeResult first) {
    // A fault of the base may stand in front of a new one, which only the full search would meet.
    boolean mayHide =
        first.isFaulty()
            && distance(first) <= Goal.RAN
            && regressions.twinOf(first).filter(ProbeResult::isFaulty).isPresent();
    ProbeResult full = mayHide ? build.searchAfter(first) : first;
    ProbeResult result =
        first.isFaulty() ? regressions.decisive(full.isFaulty() ? full : first) : first;
    if (!result.probe().key().equals(first.probe().key())) {
      results.remove(first.probe().key());
    }
    results.put(result.probe().key(), result);
    Optional<Failure> failure = regressions.failureOf(result);
    failure.ifPresent(found -> failures.put(result.probe().key(), found));
    if (failure.isPresent() && failure.get().origin() == Origin.NEW) {
      addHarm(result, failure.get().violation());
      return;
    } else if (failure.isPresent() && failure.get().origin() == Origin.UNCLEAR) {
      addDoubt(
          blame.suspects(result),
          "%s fails in the base too, but not alike: %s"
              .formatted(result.probe().name(), failure.get().violation().headline()));
    } else if (failure.isPresent()
        && distance(result) <= Goal.RAN
        && regressions.mayHideAnother(result)) {
      lookBehind(result, failure.get().violation());
    } else if (regressions.hasBecomeUnrunnable(result)) {
      unrunnableCount++;
      addDoubt(
          blame.suspects(result),
          "%s runs in the base, and is now %s"
              .formatted(result.probe().name(), result.exploration().judgement().reason()));
    }
    if (distance(result) > Goal.RAN && result.depth() == ProbeResult.Depth.SHORT) {
      return;
    }
    for (BlindSpot blindSpot : result.blindSpots().stream().sorted(BlindSpot.ORDER).toList()) {
      if (!blamed.contains(blindSpot) && regressions.isNew(blindSpot, result)) {
        blamed.add(blindSpot);
        addDoubt(blame.of(blindSpot, result), blindSpot.toString());
      }
    }
  }

  /** Samples cannot be counted, so the smaller parts of a sampled scenario answer for it. */
  private void lookBehind(ProbeResult inherited, Violation violation) {
    List<Probe> smaller = inherited.sampled() ? inherited.probe().smaller() : List.of();
    if (smaller.isEmpty()) {
      addDoubt(
          blame.suspects(inherited),
          "%s%s fails in other executions than in the base: %s"
              .formatted(Regressions.MAY_HIDE, inherited.probe().name(), violation.headline()));
    }
    for (Probe part : smaller) {
      if (!results.containsKey(part.key()) && !isOver()) {
        take(build.search(part));
      }
    }
  }

  private void addHarm(ProbeResult witness, Violation violation) {
    regressionCount++;
    if (!harms.keySet().containsAll(blame.suspects(witness))) {
      List<Difference> culprits =
          blame.of(
              witness,
              again ->
                  regressions
                      .failureOf(again)
                      .filter(failure -> failure.origin() == Origin.NEW)
                      .isPresent());
      culprits.forEach(each -> harms.putIfAbsent(each, new Harm(witness, violation, culprits)));
    }
    onHarm.run();
  }

  private void addDoubt(List<Difference> differences, String reason) {
    differences.forEach(
        each -> doubts.computeIfAbsent(each, unused -> new ArrayList<>()).add(reason));
  }
}
