package dev.jumpq.audit;

import dev.jumpq.audit.ProbeResult.BlindSpot;
import dev.jumpq.audit.Regressions.Regression;
import dev.jumpq.audit.code.Access;
import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.audit.code.Place;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.model.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each difference between a build and its base. */
public final class ChangeAudit {
  /** Later failures of one change are mostly the same fault again. */
  private static final int MOST_TRACED = 12;

  private record Judgement(Verdict verdict, String reason, @Nullable Trace counterexample) {}

  public final Regressions regressions;
  private final Build build;
  private final Build base;
  private final UnweakenedRun unweakenedRun;
  private final List<Difference> differences;
  private final Map<Difference, Judgement> blamed = new HashMap<>();

  public ChangeAudit(Build build, UnweakenedRun unweakenedRun, Build base) {
    this.build = build;
    this.base = base;
    this.unweakenedRun = unweakenedRun;
    Differences compared = new Differences(base.inventory, build.inventory);
    differences = compared.list();
    regressions = new Regressions(unweakenedRun, base, compared);
    Digest.group(regressions.violations, each -> each.probeResult().probe().name())
        .values()
        .stream()
        .limit(MOST_TRACED)
        .forEach(ofCheck -> blame(ofCheck.get(0)));
    regressions.blindSpots.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(BlindSpot.ORDER))
        .forEach(entry -> blindSpot(entry.getKey(), entry.getValue()));
  }

  private void blame(Regression regression) {
    ProbeResult probeResult = regression.probeResult();
    List<Difference> culprits =
        culprits(probeResult, again -> regressions.newViolation(again).isPresent());
    List<Access> marked =
        culprits.stream().map(Difference::after).filter(Objects::nonNull).toList();
    String reason =
        "%s fails: %s%s"
            .formatted(
                probeResult.probe().name(),
                regression.violation().headline(),
                culprits.size() > 1
                    ? "; %d changes share the blame".formatted(culprits.size())
                    : "");
    Judgement harmful =
        new Judgement(Verdict.FAIL, reason, build.trace(regression.violation(), marked));
    culprits.forEach(culprit -> blamed.putIfAbsent(culprit, harmful));
  }

  private void blindSpot(BlindSpot blindSpot, ProbeResult witness) {
    Judgement unknown = new Judgement(Verdict.INCONCLUSIVE, blindSpot.toString(), null);
    if (!blamed.keySet().containsAll(differences)) {
      culprits(witness, again -> again.blindSpots().contains(blindSpot))
          .forEach(culprit -> blamed.putIfAbsent(culprit, unknown));
    }
  }

  /**
   * A weakened mode can be put back, which shows whether it is to blame. If the fault stays with
   * all of them back, it lies with the other changes that ran.
   */
  private List<Difference> culprits(ProbeResult probeResult, Predicate<ProbeResult> faulty) {
    Map<Boolean, List<Difference>> byKind =
        differences.stream()
            .filter(
                each -> each.kind() != Change.ChangeType.STRENGTHENED || !each.detail().isEmpty())
            .collect(Collectors.partitioningBy(each -> each.kind() == Change.ChangeType.WEAKENED));
    List<Difference> weakened = byKind.getOrDefault(true, List.of());
    Predicate<List<Difference>> failsWithOnly =
        some -> {
          Map<Access, Mode> restored = new HashMap<>();
          weakened.stream()
              .filter(each -> !some.contains(each))
              .forEach(each -> restored.put(each.after(), each.oldMode()));
          return faulty.test(build.explore(probeResult, restored));
        };
    if (!weakened.isEmpty() && !failsWithOnly.test(List.of())) {
      return Culprits.among(weakened, failsWithOnly);
    }
    List<Difference> others =
        differences.stream()
            .filter(
                each ->
                    byKind.getOrDefault(false, List.of()).contains(each)
                        || !each.detail().isEmpty())
            .filter(
                each ->
                    each.after() == null
                        || !each.after().isOrdered()
                        || probeResult.reached().contains(each.after()))
            .toList();
    return others.isEmpty() ? differences : others;
  }

  public Audit result(String baseName) {
    List<AuditedSite> sites =
        build.inventory.sites().stream().map(site -> unweakenedRun.entry(site).build()).toList();
    return new Audit(
        sites, null, baseName, differences.stream().map(this::change).toList(), Map.of());
  }

  private Change change(Difference difference) {
    Judgement judgement = blamed.getOrDefault(difference, unblamed(difference));
    Access before = difference.before();
    Access after = difference.after();
    Place edited = difference.where();
    AuditedSite.Builder now =
        after != null
            ? build.entry(after)
            : before == null && edited != null
                ? Build.entry(edited.routine() + ": code", edited)
                : null;
    return new Change(
        difference.kind(),
        before == null ? null : base.entry(before).build(),
        now == null ? null : now.build(),
        judgement.verdict(),
        Words.join("; ", difference.detail(), judgement.reason()),
        judgement.counterexample(),
        judgement.verdict() != Verdict.FAIL && !regressions.inherited.isEmpty());
  }

  private Judgement unblamed(Difference difference) {
    Access after = difference.after();
    List<ProbeResult> judges =
        after != null && after.isOrdered()
            ? unweakenedRun.judgesOf(after)
            : unweakenedRun.probeResults.stream().filter(ProbeResult::canJudge).toList();
    Optional<Place> missed =
        difference.mustRun().stream()
            .filter(place -> !build.hasRun(place))
            .reduce((inner, outer) -> outer);
    if (unweakenedRun.wasCutShort()) {
      return new Judgement(Verdict.INCONCLUSIVE, "the budget ran out", null);
    } else if (missed.isPresent() || judges.isEmpty()) {
      return new Judgement(
          Verdict.NOT_RUN, "no scenario reaches " + missed.map(Place::toString).orElse("it"), null);
    } else if (regressions.violations.stream()
        .anyMatch(each -> judges.contains(each.probeResult()))) {
      return new Judgement(
          Verdict.INCONCLUSIVE,
          "another change fails scenarios that reach it; mend that one first",
          null);
    }
    return new Judgement(Verdict.PASS, UnweakenedRun.bounds(judges), null);
  }

  public static Check check(Change change, String subject) {
    AuditedSite site = change.site();
    Check.Builder check =
        Check.builder(FullAudit.SUITE, change.kind().id() + " " + site.id(), subject)
            .description(
                Words.join(
                    " ",
                    "Whether the change to",
                    Facts.method(site),
                    Facts.location(site),
                    "does harm."))
            .verdict(change.verdict())
            .reason(change.reason());
    return check.traces(Stream.ofNullable(change.counterexample()).toList()).build();
  }
}
