package dev.jumpq.audit;

import dev.jumpq.audit.ProbeResult.BlindSpot;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.model.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a new build's unweakened run shows and its base does not. The base runs only where it must.
 */
public final class Regressions {
  /** A violation that the base does not have. */
  record Regression(ProbeResult probeResult, Violation violation) {}

  public static final String INHERITED = "it fails as the base does, and in no new way";

  /** The shortest counterexample first. */
  final List<Regression> violations = new ArrayList<>();

  /** Each with the first probe that shows it. */
  final Map<BlindSpot, ProbeResult> blindSpots = new HashMap<>();

  /** The probes that fail in both builds, and in no new way. */
  final List<ProbeResult> inherited = new ArrayList<>();

  private final UnweakenedRun unweakenedRun;
  private final Map<Probe, ProbeResult> inBase = new HashMap<>();

  Regressions(UnweakenedRun unweakenedRun, Build base, Differences differences) {
    this.unweakenedRun = unweakenedRun;
    unweakenedRun.probeResults.forEach(
        probeResult ->
            probeResult
                .blindSpots()
                .forEach(blindSpot -> blindSpots.putIfAbsent(blindSpot, probeResult)));
    Set<ProbeResult> witnesses = new HashSet<>(blindSpots.values());
    Map<List<String>, Probe> twins =
        base.probes.stream()
            .collect(Collectors.toMap(Probe::key, Function.identity(), (first, unused) -> first));
    List<Probe> wanted =
        unweakenedRun.probeResults.stream()
            .filter(each -> each.isFaulty() || witnesses.contains(each))
            .map(ProbeResult::probe)
            .filter(probe -> twins.containsKey(probe.key()))
            .toList();
    List<ProbeResult> explored =
        InParallel.map(
            wanted, probe -> base.explore(Objects.requireNonNull(twins.get(probe.key()))));
    for (int index = 0; index < wanted.size(); index++) {
      inBase.put(wanted.get(index), explored.get(index));
      ProbeResult twin = explored.get(index);
      for (BlindSpot old : twin.blindSpots()) {
        differences
            .successorOf(old.access())
            .map(access -> new BlindSpot(access, old.explanation()))
            .ifPresent(
                now ->
                    blindSpots.computeIfPresent(
                        now, (unused, witness) -> twin.speaksFor(witness) ? null : witness));
      }
    }
    unweakenedRun.probeResults.stream().filter(ProbeResult::isFaulty).forEach(this::classify);
    violations.sort(Comparator.comparingInt(each -> each.violation().steps().size()));
  }

  private void classify(ProbeResult faulty) {
    newViolation(faulty)
        .ifPresentOrElse(
            violation -> violations.add(new Regression(faulty, violation)),
            () -> inherited.add(faulty));
  }

  /** Where either search was partial, two faults cannot be told apart by their outcomes. */
  Optional<Violation> newViolation(ProbeResult probeResult) {
    ProbeResult old = inBase.get(probeResult.probe());
    if (old == null) {
      return probeResult.exploration().violations().stream().findFirst();
    }
    return old.isFaulty() && !old.canJudge() ? Optional.empty() : probeResult.violationBeyond(old);
  }

  /** A check for each scenario, which fails only for what is new. */
  public List<Check> checks() {
    return unweakenedRun.byCheck().stream().map(this::check).toList();
  }

  private Check check(List<ProbeResult> probeResults) {
    List<ProbeResult> old = probeResults.stream().filter(inherited::contains).toList();
    List<ProbeResult> rest = probeResults.stream().filter(each -> !old.contains(each)).toList();
    Check.Builder check = UnweakenedRun.check(rest.isEmpty() ? probeResults : rest);
    if (rest.isEmpty()) {
      check.pass().reason(INHERITED);
    }
    old.stream().limit(1).forEach(fault -> check.note(describeInherited(fault)));
    return check.build();
  }

  /** A note for each check that fails in both builds, and in no new way. */
  public List<String> inheritedFaults() {
    return Digest.group(inherited, fault -> fault.probe().name()).values().stream()
        .map(faults -> describeInherited(faults.get(0)))
        .toList();
  }

  private static String describeInherited(ProbeResult fault) {
    return describeInherited(
        fault.probe().name(), fault.exploration().violations().get(0).headline());
  }

  public static String describeInherited(String check, String reason) {
    return "The base has this fault too: %s fails: %s".formatted(check, reason);
  }
}
