package dev.jumpq.audit;

import dev.jumpq.audit.Sighting.Doubt;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.explorer.Violation;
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

/** What a new build's survey shows and its base does not. The base runs only where it must. */
public final class Regressions {
  /** A violation that the base does not have. */
  record Regression(Sighting sighting, Violation violation) {}

  public static final String INHERITED = "it fails as the base does, and in no new way";

  /** The shortest counterexample first. */
  final List<Regression> violations = new ArrayList<>();

  /** Each with the first probe that shows it. */
  final Map<Doubt, Sighting> doubts = new HashMap<>();

  /** The probes that fail in both builds, and in no new way. */
  final List<Sighting> inherited = new ArrayList<>();

  private final Survey survey;
  private final Map<Probe, Sighting> inBase = new HashMap<>();

  Regressions(Survey survey, Build base, Differences differences) {
    this.survey = survey;
    survey.sightings.forEach(
        sighting -> sighting.doubts().forEach(doubt -> doubts.putIfAbsent(doubt, sighting)));
    Set<Sighting> witnesses = new HashSet<>(doubts.values());
    Map<List<String>, Probe> twins =
        base.probes.stream()
            .collect(Collectors.toMap(Probe::key, Function.identity(), (first, unused) -> first));
    List<Probe> wanted =
        survey.sightings.stream()
            .filter(each -> each.isFaulty() || witnesses.contains(each))
            .map(Sighting::probe)
            .filter(probe -> twins.containsKey(probe.key()))
            .toList();
    List<Sighting> explored =
        InParallel.map(
            wanted, probe -> base.explore(Objects.requireNonNull(twins.get(probe.key()))));
    for (int index = 0; index < wanted.size(); index++) {
      inBase.put(wanted.get(index), explored.get(index));
      for (Doubt old : explored.get(index).doubts()) {
        differences
            .successorOf(old.access())
            .ifPresent(access -> doubts.remove(new Doubt(access, old.explanation())));
      }
    }
    survey.sightings.stream().filter(Sighting::isFaulty).forEach(this::classify);
    violations.sort(Comparator.comparingInt(each -> each.violation().steps().size()));
  }

  private void classify(Sighting faulty) {
    newViolation(faulty)
        .ifPresentOrElse(
            violation -> violations.add(new Regression(faulty, violation)),
            () -> inherited.add(faulty));
  }

  /** Where either search was partial, two faults cannot be told apart by their outcomes. */
  Optional<Violation> newViolation(Sighting sighting) {
    Sighting old = inBase.get(sighting.probe());
    if (old == null) {
      return sighting.exploration().violations().stream().findFirst();
    }
    return old.isFaulty() && !old.canJudge() ? Optional.empty() : sighting.violationBeyond(old);
  }

  /** A check for each scenario, which fails only for what is new. */
  public List<Check> checks() {
    return survey.byCheck().stream().map(this::check).toList();
  }

  private Check check(List<Sighting> sightings) {
    List<Sighting> old = sightings.stream().filter(inherited::contains).toList();
    List<Sighting> rest = sightings.stream().filter(each -> !old.contains(each)).toList();
    Check.Builder check = Survey.check(rest.isEmpty() ? sightings : rest);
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

  private static String describeInherited(Sighting fault) {
    return describeInherited(
        fault.probe().name(), fault.exploration().violations().get(0).headline());
  }

  public static String describeInherited(String check, String reason) {
    return "The base has this fault too: %s fails: %s".formatted(check, reason);
  }
}
