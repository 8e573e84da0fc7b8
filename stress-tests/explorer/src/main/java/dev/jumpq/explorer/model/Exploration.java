package dev.jumpq.explorer.model;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * What an exploration found. Each violation has been replayed and is real whatever the coverage;
 * the lack of one means only as much as the limits allow.
 *
 * @param model what the search let memory do
 * @param limits all that the search left out, the gravest first. They alone decide the coverage
 * @param executions consistent executions that ran to their end, hangs included
 * @param effort what else the search did
 * @param outcomes sorted by id; declared outcomes that never occurred have a count of 0
 * @param violations one for each forbidden outcome and each distinct hang, exception or rejection.
 *     The first 32 to be found keep their steps, and come first, the strongest model in front
 * @param acceptsHang whether the test declares a hang acceptable
 * @param races findings, not failures
 * @param reached every read, write, update half and fence that ran, unless it is plain. The write
 *     half of a CAS counts only once it has succeeded
 * @param links each write, or release fence before a write, that another thread's read saw. Without
 *     a policy or a listener states are merged, and some links may be missing
 */
@Value.Builder
public record Exploration(
    String name,
    MemoryModel model,
    List<Limit> limits,
    long executions,
    Effort effort,
    Duration elapsed,
    List<OutcomeCount> outcomes,
    List<Violation> violations,
    boolean acceptsHang,
    List<Race> races,
    Set<Site> reached,
    Set<Link> links)
    implements WithExploration {

  private static final Comparator<Violation> WORST_FIRST =
      Comparator.<Violation, Boolean>comparing(each -> each.steps().isEmpty())
          .thenComparing(each -> each.reach().model())
          .thenComparingInt(each -> each.steps().size());

  /** How much of the test's behaviour the search saw. */
  public enum Coverage {
    /** Every execution that the model allows. */
    EXHAUSTIVE,
    /** The search ended, but it or the model left something out. */
    BOUNDED,
    /** The budget ran out: part of the systematic search, and seeded random executions. */
    SAMPLED,
    /** Stopped at the first violation, or cancelled. */
    STOPPED,
    /** The test does something that the explorer cannot run, or no execution ended. No pass. */
    UNSUPPORTED
  }

  /**
   * The work of a search, apart from its executions.
   *
   * @param deadEnds how often the search found that no thread could go on, and yet had no execution
   * @param merged the executions that were not run, since they end as ones that were: those below
   *     {@linkplain Reduction#MERGED_STATES merged states}. It stops at {@link Long#MAX_VALUE}
   * @param bound where the search could not end: it has met every execution with at most this many
   *     preemptions and stale reads together, apart from what its other limits name
   */
  public record Effort(long deadEnds, long merged, OptionalInt bound) {
    public static final Effort NONE = new Effort(0, 0, OptionalInt.empty());
  }

  /** Two accesses to one location, one a write and one plain, that happens-before leaves apart. */
  public record Race(Site first, Site second) {
    public String note() {
      return "Data race on %s, between %s and %s"
          .formatted(first.field(), first.place(), second.place());
    }

    /** The JDK's locks race on their own fields by design, and a user can do nothing about it. */
    boolean isInsideJdkLock() {
      return Stream.of(first, second)
          .map(site -> site.origin().owner().getPackageName())
          .allMatch(Lock.class.getPackageName()::equals);
    }
  }

  /** A read that saw another thread's write. */
  public record Link(Site write, Site read) {}

  public Exploration {
    limits =
        limits.stream()
            .sorted(Comparator.comparing(Limit::kind).thenComparing(Limit::text))
            .toList();
    violations = violations.stream().sorted(WORST_FIRST).toList();
  }

  public Coverage coverage() {
    return limits.isEmpty() ? Coverage.EXHAUSTIVE : limits.get(0).kind().coverage();
  }

  public boolean hasLimit(Limit.Cause kind) {
    return limits.stream().anyMatch(limit -> limit.kind() == kind);
  }

  public Judgement judgement() {
    return Judgement.of(List.of(this));
  }

  /** The strongest model first and then the shortest, but those without steps last. */
  public static List<Violation> violationsOf(List<Exploration> explorations) {
    return explorations.stream()
        .flatMap(each -> each.violations.stream())
        .sorted(WORST_FIRST)
        .toList();
  }

  /** On which machines any of some violations occurs. There must be one. */
  public static Violation.Reach reachOf(List<Violation> violations) {
    return new Violation.Reach(
        Collections.min(violations.stream().map(each -> each.reach().model()).toList()),
        Collections.min(violations.stream().map(each -> each.reach().possible()).toList()));
  }

  /**
   * A model other than Java's, the limits, and then the data races, but for those inside the JDK's
   * locks.
   */
  public List<String> notes() {
    return Stream.concat(
            Stream.concat(
                model == MemoryModel.JAVA ? Stream.empty() : Stream.of(model.caveat()),
                limits.stream().map(Limit::note)),
            races.stream().filter(race -> !race.isInsideJdkLock()).map(Race::note).distinct())
        .toList();
  }
}
