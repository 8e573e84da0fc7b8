package dev.jumpq.audit;

import dev.jumpq.audit.ProbeResult.BlindSpot;
import dev.jumpq.audit.code.Access;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Check;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Every probe of a build, explored on the code as it is. */
public final class UnweakenedRun {
  /** The suite of the checks that say how the probes fared. */
  public static final String SUITE = "scenario";

  public final List<ProbeResult> probeResults;
  private final Build build;
  private final IdentityHashMap<Probe, ProbeResult> byProbe = new IdentityHashMap<>();
  private final Map<Access, Set<Access>> readers = new HashMap<>();

  public UnweakenedRun(Build build) {
    this.build = build;
    probeResults = InParallel.map(build.probes, build::explore);
    probeResults.forEach(each -> byProbe.put(each.probe(), each));
    probeResults.forEach(probeResult -> probeResult.exploration().links().forEach(this::addLink));
  }

  private void addLink(Exploration.Link link) {
    build
        .inventory
        .accessAt(link.write())
        .filter(write -> write.mode().releases())
        .ifPresent(
            write ->
                build
                    .inventory
                    .accessAt(link.read())
                    .filter(read -> read.mode().acquires())
                    .ifPresent(
                        read ->
                            readers.computeIfAbsent(write, unused -> new HashSet<>()).add(read)));
  }

  /** A report's entry for an access, with the acquires that read from it and what reaches it. */
  dev.jumpq.reports.model.AuditedSite.Builder entry(Access access) {
    return build
        .entry(access)
        .readBy(readersOf(access).stream().map(build.inventory::nameOf).toList())
        .scenarios(judgesOf(access).stream().map(each -> each.probe().name()).distinct().toList());
  }

  /** How each check's probes fared. */
  public List<Check> checks() {
    return byCheck().stream().map(each -> check(each).build()).toList();
  }

  /** The acquires that read from a release, in the order of the code. */
  List<Access> readersOf(Access release) {
    return build.inventory.sites().stream()
        .filter(readers.getOrDefault(release, Set.of())::contains)
        .toList();
  }

  /** The probes that run an access and can tell whether it does harm. */
  public List<ProbeResult> judgesOf(Access access) {
    return probeResults.stream()
        .filter(each -> each.canJudge() && each.reached().contains(access))
        .toList();
  }

  /** Whether the code as it is already leaves this to the model's blind spots, in that probe. */
  boolean shows(BlindSpot blindSpot, Probe probe) {
    ProbeResult own = Objects.requireNonNull(byProbe.get(probe));
    return probeResults.stream()
        .anyMatch(each -> each.speaksFor(own) && each.blindSpots().contains(blindSpot));
  }

  boolean wasCutShort() {
    return probeResults.stream().anyMatch(ProbeResult::wasCutShort);
  }

  /** The results of each check on each subject. */
  Collection<List<ProbeResult>> byCheck() {
    return Digest.group(probeResults, each -> List.of(each.probe().name(), each.probe().subject()))
        .values();
  }

  static Check.Builder check(List<ProbeResult> probeResults) {
    Probe probe = probeResults.get(0).probe();
    Check.Builder check =
        Check.builder(SUITE, probe.name(), probe.subject()).description(probe.description());
    ExplorationChecks.of(check, probeResults.stream().map(ProbeResult::exploration).toList());
    boolean cutShort = probeResults.stream().anyMatch(ProbeResult::wasCutShort);
    return cutShort && probeResults.stream().noneMatch(ProbeResult::isFaulty)
        ? check.search(null).notRun("the budget ran out")
        : check;
  }

  /** Such as "31 scenarios searched exhaustively, 4 sampled: 52,000 executions". */
  static String bounds(List<ProbeResult> probeResults) {
    long exhaustive = probeResults.stream().filter(ProbeResult::isExhaustive).count();
    long executions =
        probeResults.stream().mapToLong(each -> each.exploration().executions()).sum();
    return "%s searched exhaustively and %d in part: %s executions"
        .formatted(
            Words.count(exhaustive, "scenario"),
            probeResults.size() - exhaustive,
            Words.number(executions));
  }
}
