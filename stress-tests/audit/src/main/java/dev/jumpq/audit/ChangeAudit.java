package dev.jumpq.audit;

import dev.jumpq.audit.ChangeSearch.Harm;
import dev.jumpq.audit.Regressions.Failure;
import dev.jumpq.audit.Regressions.Origin;
import dev.jumpq.audit.code.Access;
import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.audit.code.Place;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each difference between a build and its base. It can be asked at any stage. */
public final class ChangeAudit {
  public static final String OUT_OF_TIME = "the budget ran out";
  public static final String MEND_FIRST =
      "another change fails scenarios that reach it; mend that one first";

  private static final int MOST_DOUBTS = 4;

  private record Judgement(Verdict verdict, String reason, @Nullable Trace counterexample) {}

  /** In the order of {@link Audit#changes}. */
  public final List<Difference> differences;

  private final Build build;
  private final Build base;
  private final ChangeSearch search;
  private boolean finished;

  /** Judges a shard's part of the differences. {@code onHarm} hears of each new failure. */
  public ChangeAudit(
      Differences compared,
      Shard shard,
      long seed,
      BooleanSupplier outOfTime,
      Consumer<ChangeAudit> onHarm) {
    build = new Build(compared.next, seed, outOfTime);
    base = new Build(compared.base, seed, outOfTime);
    differences = shard.partOf(compared.list());
    search = new ChangeSearch(build, base, compared, differences, () -> onHarm.accept(this));
  }

  /**
   * The probes that should be named when they fail come first. A later batch may never be asked
   * for.
   */
  public void run(Stream<List<Probe>> batches, int depth) {
    search.run(batches, depth);
    finished = !build.outOfTime.getAsBoolean();
  }

  public Audit result(String baseName) {
    UnweakenedRun run = new UnweakenedRun(build, search.results(), !finished);
    List<AuditedSite> sites =
        build.inventory.sites().stream().map(site -> run.entry(site).build()).toList();
    return new Audit(
        sites, null, baseName, search.goals.stream().map(this::change).toList(), Map.of());
  }

  private Change change(ChangeGoal goal) {
    Difference difference = goal.difference;
    Judgement judgement = judge(goal);
    Place where = difference.was() == null ? difference.where() : null;
    return new Change(
        difference.kind(),
        entry(base, difference.before(), difference.was()),
        entry(build, difference.after(), where),
        judgement.verdict(),
        Words.join("; ", difference.detail(), judgement.reason()),
        judgement.counterexample(),
        judgement.verdict() != Verdict.FAIL && !inherited().isEmpty());
  }

  private static @Nullable AuditedSite entry(
      Build build, @Nullable Access access, @Nullable Place code) {
    if (access != null) {
      return build.entry(access).build();
    }
    return code == null ? null : build.entry(code).build();
  }

  private Judgement judge(ChangeGoal goal) {
    Harm harm = search.harms.get(goal.difference);
    if (harm != null) {
      return harmful(harm);
    }
    List<String> doubts = search.doubts.getOrDefault(goal.difference, List.of());
    if (!doubts.isEmpty()) {
      String more =
          doubts.size() > MOST_DOUBTS ? "and " + (doubts.size() - MOST_DOUBTS) + " more" : "";
      String first = String.join("; ", doubts.stream().limit(MOST_DOUBTS).toList());
      return new Judgement(Verdict.INCONCLUSIVE, Words.join("; ", first, more), null);
    }
    List<ProbeResult> near =
        search.results().stream()
            .filter(each -> goal.distance(each.footprint()) <= Goal.RAN)
            .toList();
    if (search.gaveUp() || near.stream().anyMatch(each -> originOf(each) == Origin.NEW)) {
      return new Judgement(Verdict.INCONCLUSIVE, MEND_FIRST, null);
    } else if (!finished || near.stream().anyMatch(ProbeResult::wasCutShort)) {
      return new Judgement(Verdict.INCONCLUSIVE, OUT_OF_TIME, null);
    }
    List<ProbeResult> judges = search.results().stream().filter(ChangeAudit::judges).toList();
    List<ProbeResult> nearJudges = near.stream().filter(ChangeAudit::judges).toList();
    return goal.gap(
            judges.stream().map(ProbeResult::footprint).toList(),
            () ->
                nearJudges.stream()
                    .map(search.regressions::twinOf)
                    .flatMap(Optional::stream)
                    .map(ProbeResult::footprint))
        .map(gap -> unexercised(gap, near))
        .orElseGet(
            () ->
                new Judgement(
                    Verdict.PASS,
                    UnweakenedRun.bounds(nearJudges.isEmpty() ? judges : nearJudges),
                    null));
  }

  private Judgement unexercised(String gap, List<ProbeResult> near) {
    return near.stream()
        .filter(each -> each.isFaulty() && !judges(each))
        .findFirst()
        .map(
            old ->
                "%s%s fails, and apart from such scenarios %s"
                    .formatted(Regressions.MAY_HIDE, old.probe().name(), gap))
        .map(reason -> new Judgement(Verdict.INCONCLUSIVE, reason, null))
        .orElse(new Judgement(Verdict.NOT_RUN, gap, null));
  }

  /** What a change does may not show in an execution that an old fault breaks off. */
  private static boolean judges(ProbeResult result) {
    return result.canJudge() && !result.brokeOff();
  }

  private Judgement harmful(Harm harm) {
    List<Access> marked =
        harm.culprits().stream().map(Difference::after).filter(Objects::nonNull).toList();
    int culprits = harm.culprits().size();
    String reason =
        "%s fails: %s%s"
            .formatted(
                harm.witness().probe().name(),
                harm.violation().headline(),
                culprits > 1 ? "; %d changes share the blame".formatted(culprits) : "");
    return new Judgement(Verdict.FAIL, reason, build.trace(harm.violation(), marked));
  }

  private @Nullable Origin originOf(ProbeResult result) {
    Failure failure = search.failures.get(result.probe().key());
    return failure == null ? null : failure.origin();
  }

  private List<ProbeResult> inherited() {
    return search.results().stream().filter(each -> originOf(each) == Origin.INHERITED).toList();
  }

  /** A check for each scenario that was searched in full, which fails only for what is new. */
  public List<Check> checks() {
    List<ProbeResult> counted = search.results().stream().filter(each -> !isGlance(each)).toList();
    List<Check> checks =
        new ArrayList<>(UnweakenedRun.byCheck(counted).stream().map(this::check).toList());
    if (!finished && search.harms.isEmpty()) {
      checks.add(UnweakenedRun.unfinished());
    }
    return checks;
  }

  /** A short search that found nothing and did not end is too little for a check to pass on. */
  private static boolean isGlance(ProbeResult result) {
    return result.depth() == ProbeResult.Depth.SHORT && !result.isFaulty() && result.isUsable();
  }

  private Check check(List<ProbeResult> results) {
    List<ProbeResult> own =
        results.stream().filter(each -> !each.isFaulty() || originOf(each) == Origin.NEW).toList();
    Check.Builder check = UnweakenedRun.check(own.isEmpty() ? results : own);
    if (own.isEmpty()) {
      check.pass().reason(Regressions.INHERITED);
    }
    Optional<ProbeResult> unclear =
        results.stream().filter(each -> originOf(each) == Origin.UNCLEAR).findFirst();
    if (unclear.isPresent() && own.stream().noneMatch(ProbeResult::isFaulty)) {
      check.inconclusive(Regressions.UNLIKE + headline(unclear.get()));
    }
    results.stream()
        .filter(each -> originOf(each) == Origin.INHERITED)
        .limit(1)
        .forEach(fault -> check.note(describeInherited(fault)));
    return check.build();
  }

  /** The faults that the base has too, and what was left out. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    Digest.group(inherited(), fault -> fault.probe().name())
        .forEach((name, faults) -> notes.add(describeInherited(faults.get(0))));
    long glances =
        search.results().stream().filter(each -> isGlance(each) && search.isRelated(each)).count();
    if (glances > 0 && finished && search.harms.isEmpty()) {
      notes.add(
          "%d of %s got only a short search; --depth 2 gives more of them a full one."
              .formatted(glances, Words.count(search.results().size(), "scenario")));
    }
    return notes;
  }

  private String describeInherited(ProbeResult fault) {
    return Regressions.describeInherited(fault.probe().name(), headline(fault));
  }

  private String headline(ProbeResult fault) {
    return Objects.requireNonNull(search.failures.get(fault.probe().key())).violation().headline();
  }

  public static Check check(Change change, String subject) {
    AuditedSite site = change.site();
    Check.Builder check =
        Check.builder(FullAudit.SUITE, change.checkName(), subject)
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
