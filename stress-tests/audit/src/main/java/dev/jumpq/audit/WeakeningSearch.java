package dev.jumpq.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds which weakenings fail a probe by themselves.
 *
 * <p>A weaker mode only adds executions. So weakenings that pass a probe together also pass it one
 * by one, and one that passes vouches for the stronger modes of its access. Each probe therefore
 * runs a few batches, and only a batch that fails is taken apart.
 */
final class WeakeningSearch {

  private final Build build;
  private final Predicate<Attempt> fails;

  private final List<Weakening> candidates;
  private final IdentityHashMap<ProbeResult, Integer> places = new IdentityHashMap<>();

  // All guarded by this object's monitor.
  private final Map<Weakening, Attempt> failures = new HashMap<>();
  private final Map<Weakening, List<ProbeResult>> passes = new HashMap<>();
  private final Set<Weakening> undecided = new HashSet<>();

  /** Sets that fail together and not alone, which no batch holds again. */
  private final List<List<Weakening>> conflicts = new ArrayList<>();

  WeakeningSearch(Build build, Collection<Weakening> candidates, Predicate<Attempt> fails) {
    this.build = build;
    this.fails = fails;
    this.candidates = List.copyOf(candidates);
  }

  WeakeningSearch through(List<ProbeResult> probes) {
    probes.forEach(probe -> places.put(probe, places.size()));
    InParallel.map(probes, this::sift).forEach(undecided::addAll);
    return this;
  }

  synchronized List<Weakening> survivors() {
    return candidates.stream().filter(each -> !failures.containsKey(each)).toList();
  }

  synchronized Optional<Attempt> failureOf(Weakening weakening) {
    return Optional.ofNullable(failures.get(weakening));
  }

  /** For each probe that a survivor passed, the exploration that shows it. */
  synchronized List<ProbeResult> passesOf(Weakening weakening) {
    return List.copyOf(passes.getOrDefault(weakening, List.of()));
  }

  /** Whether some probe that reaches it gave no answer. */
  synchronized boolean isUndecided(Weakening weakening) {
    return undecided.contains(weakening);
  }

  /** Returns the weakenings that the budget left untried. */
  private List<Weakening> sift(ProbeResult probe) {
    List<Weakening> open = aliveBefore(probe);
    open.removeIf(weakening -> !probe.reached().contains(weakening.access()));
    int largestBatch = Integer.MAX_VALUE;
    while (!open.isEmpty() && !build.outOfTime.getAsBoolean()) {
      List<Weakening> batch = nextBatch(open, largestBatch);
      Attempt result = Attempt.of(build, probe, batch);
      if (fails.test(result)) {
        blame(probe, batch, result, open);
      } else if (result.isConclusive() || batch.size() == 1) {
        List<Weakening> vouched =
            open.stream()
                .filter(each -> batch.stream().anyMatch(tried -> tried.includes(each)))
                .toList();
        pass(vouched, result.weakened());
        open.removeAll(vouched);
      } else {
        largestBatch = (batch.size() + 1) / 2;
      }
    }
    return open;
  }

  /** With those that a later probe has failed, in case its thread has overtaken this one. */
  private synchronized List<Weakening> aliveBefore(ProbeResult probe) {
    int place = placeOf(probe);
    List<Weakening> open = new ArrayList<>(candidates);
    open.removeIf(
        each ->
            failureOf(each).filter(failure -> placeOf(failure.unweakened()) < place).isPresent());
    return open;
  }

  private synchronized List<Weakening> nextBatch(List<Weakening> open, int largest) {
    List<Weakening> batch = new ArrayList<>();
    for (Weakening next : Weakening.weakest(open)) {
      if (batch.size() < largest
          && batch.stream().noneMatch(each -> each.access().equals(next.access()))) {
        batch.add(next);
        if (conflicts.stream().anyMatch(conflict -> includesAll(batch, conflict))) {
          batch.remove(next);
        }
      }
    }
    return batch;
  }

  private int placeOf(ProbeResult probe) {
    return Objects.requireNonNull(places.get(probe));
  }

  private static boolean includesAll(List<Weakening> batch, List<Weakening> conflict) {
    return conflict.stream().allMatch(part -> batch.stream().anyMatch(each -> each.includes(part)));
  }

  private void blame(
      ProbeResult probe, List<Weakening> batch, Attempt result, List<Weakening> open) {
    Map<List<Weakening>, Attempt> results = new HashMap<>(Map.of(batch, result));
    Function<List<Weakening>, Attempt> resultOf =
        some -> results.computeIfAbsent(some, unused -> Attempt.of(build, probe, some));
    List<Weakening> culprits = Culprits.among(batch, some -> fails.test(resultOf.apply(some)));
    // A search that samples, or that the budget cuts short, may not fail twice.
    boolean confirmed = fails.test(resultOf.apply(culprits));
    synchronized (this) {
      if (!confirmed || culprits.size() > 1) {
        conflicts.add(confirmed ? culprits : batch);
        return;
      }
      Attempt failure = resultOf.apply(culprits);
      for (Weakening weaker : Weakening.of(culprits.get(0).access())) {
        if (weaker.includes(culprits.get(0))) {

          open.remove(weaker);
          // The earliest probe, whichever thread ends first.
          failures.merge(
              weaker,
              failure,
              BinaryOperator.minBy(Comparator.comparingInt(each -> placeOf(each.unweakened()))));
        }
      }
    }
  }

  private synchronized void pass(List<Weakening> weakenings, ProbeResult result) {
    if (result.isUsable()) {
      weakenings.forEach(
          each -> passes.computeIfAbsent(each, unused -> new ArrayList<>()).add(result));
    } else {
      undecided.addAll(weakenings);
    }
  }
}
