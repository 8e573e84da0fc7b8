package dev.jumpq.audit;

import static java.util.stream.Collectors.joining;

import dev.jumpq.audit.code.Access;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.AuditedSite.Answer;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Shard;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weakens each ordered access of a build, and says what came of it. */
public final class FullAudit {
  public static final String SUITE = "audit";

  private final Build build;
  private final UnweakenedRun unweakenedRun;
  private final List<Access> sites;
  private final boolean isWhole;

  /** Its survivors show neither a violation nor a blind spot. */
  private final WeakeningSearch clean;

  /** For those that met a blind spot first, and may yet show a violation. */
  private final WeakeningSearch withBlindSpots;

  /** Weakens a shard's part of the sites. */
  public FullAudit(Build build, UnweakenedRun unweakenedRun, Shard shard, Consumer<String> stages) {
    sites = shard.partOf(build.inventory.sites());
    isWhole = shard.count() == 1;
    this.build = build;
    this.unweakenedRun = unweakenedRun;
    List<ProbeResult> judges = unweakenedRun.distinctJudges();
    stages.accept("weakening");
    List<Weakening> all = sites.stream().flatMap(site -> Weakening.of(site).stream()).toList();
    clean =
        new WeakeningSearch(
                build,
                all,
                attempt -> attempt.violation().isPresent() || newBlindSpot(attempt).isPresent())
            .through(judges);
    stages.accept("blind spots");
    // Racing plain accesses are left at that: they make searches large, and prove nothing if they
    // pass.
    List<Weakening> open =
        all.stream()
            .filter(
                step ->
                    !step.isBare()
                        && clean
                            .failureOf(step)
                            .filter(failure -> failure.violation().isEmpty())
                            .isPresent())
            .toList();
    withBlindSpots =
        new WeakeningSearch(build, open, attempt -> attempt.violation().isPresent())
            .through(judges);
    stages.accept("survivors together");
  }

  private Optional<BlindSpot> newBlindSpot(Attempt attempt) {
    return attempt.weakened().blindSpots().stream()
        .filter(blindSpot -> !unweakenedRun.shows(blindSpot, attempt.unweakened()))
        .min(BlindSpot.ORDER);
  }

  public Audit result() {
    List<AuditedSite> judged = sites.stream().map(this::judge).toList();
    return new Audit(judged, isWhole ? combine() : null, "", List.of(), Map.of());
  }

  /** The audit has done its job at a site once it has an answer, whichever that is. */
  public static Check check(AuditedSite site, String subject) {
    Check.Builder check =
        Check.builder(SUITE, site.id(), subject)
            .description("Scenarios reach this ordering and show whether it is needed.");
    if (site.answer() == Answer.NOT_REACHED) {
      return check.notRun(site.bounds()).build();
    }
    return (site.answer() == Answer.INCONCLUSIVE ? check.inconclusive(site.bounds()) : check.pass())
        .build();
  }

  /** A failure with a violation, of this weakening or of a smaller one. */
  private Optional<Attempt> violationOf(Weakening step) {
    return Weakening.of(step.access()).stream()
        .filter(step::includes)
        .flatMap(
            each ->
                Stream.concat(
                    clean.failureOf(each).stream(), withBlindSpots.failureOf(each).stream()))
        .filter(failure -> failure.violation().isPresent())
        .findFirst();
  }

  private AuditedSite judge(Access access) {
    AuditedSite.Builder row = unweakenedRun.entry(access);
    List<Weakening> steps = Weakening.of(access);
    List<Weakening> unrefuted = steps.stream().filter(step -> violationOf(step).isEmpty()).toList();
    List<Weakening> passing =
        Weakening.weakest(steps.stream().filter(clean.survivors()::contains).toList());
    steps.forEach(step -> addFailure(row, step));
    if (unweakenedRun.judgesOf(access).isEmpty() && !unweakenedRun.wasCutShort()) {
      row.answer(Answer.NOT_REACHED).bounds("no scenario reaches it");
    } else if (unrefuted.isEmpty()) {
      row.answer(Answer.NEEDED);
    } else if (unrefuted.stream().anyMatch(this::isUndecided)) {
      row.answer(Answer.INCONCLUSIVE);
      row.bounds(
          build.outOfTime.getAsBoolean()
              ? ChangeAudit.OUT_OF_TIME
              : "the explorer could not run a scenario with this access weakened");
    } else if (passing.isEmpty()) {
      row.answer(Answer.BLIND_SPOT);
    } else if (!unweakenedRun.isShared(access)) {
      row.answer(Answer.NOT_REACHED).bounds(ChangeGoal.ALONE);
    } else {
      row.answer(Answer.NO_VIOLATION);
      row.weakestPassing(weakestPassing(access, steps));
      row.bounds(UnweakenedRun.bounds(clean.passesOf(passing.get(0))));
    }
    return row.build();
  }

  /** Leads with what the code can express as it is written, if that is not the weakest. */
  private String weakestPassing(Access access, List<Weakening> steps) {
    List<Weakening> passing = steps.stream().filter(clean.survivors()::contains).toList();
    String weakest = modeNames(passing);
    String atHand =
        modeNames(
            passing.stream()
                .filter(step -> build.inventory.canExpress(access, step.mode()))
                .toList());
    return atHand.equals(weakest)
        ? weakest
        : "%s on Unsafe; %s with a VarHandle"
            .formatted(atHand.isEmpty() ? access.nameOf(access.mode()) : atHand, weakest);
  }

  private static String modeNames(List<Weakening> passing) {
    return Weakening.weakest(passing).stream().map(Weakening::modeName).collect(joining(" or "));
  }

  /** Probes that the budget cut from the unweakened run may reach any site. */
  private boolean isUndecided(Weakening step) {
    return clean.isUndecided(step)
        || withBlindSpots.isUndecided(step)
        || unweakenedRun.wasCutShort();
  }

  /** Called from the weakest mode up, so the guard that stays is that of the smallest step. */
  private void addFailure(AuditedSite.Builder row, Weakening step) {
    Optional<Attempt> refuted = violationOf(step);
    if (refuted.isPresent()) {
      Violation violation = refuted.get().violation().orElseThrow();
      String guard = refuted.get().unweakened().probe().name();
      row.guardedBy(guard);
      row.counterexample(build.trace(violation, List.of(step.access())));
      row.note("As %s, %s fails: %s".formatted(step.modeName(), guard, violation.headline()));
    } else {
      clean
          .failureOf(step)
          .flatMap(this::newBlindSpot)
          .ifPresent(blindSpot -> row.note("As %s, %s".formatted(step.modeName(), blindSpot)));
    }
  }

  private Audit.@Nullable Combination combine() {
    List<Weakening> chosen =
        Digest.group(Weakening.weakest(clean.survivors()), Weakening::access).values().stream()
            .map(modes -> modes.get(0))
            .filter(step -> !unweakenedRun.judgesOf(step.access()).isEmpty() && !isUndecided(step))
            .toList();
    return chosen.isEmpty()
        ? null
        : new Combination(build, unweakenedRun, chosen, this::newBlindSpot).judge();
  }
}
