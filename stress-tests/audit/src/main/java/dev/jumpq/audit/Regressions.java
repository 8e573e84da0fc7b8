package dev.jumpq.audit;

import dev.jumpq.audit.code.Differences;
import dev.jumpq.audit.code.Inventory;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a search of the new build shows and its base does not. The base runs only where it must. */
public final class Regressions {
  public static final String INHERITED = "it fails as the base does, and in no new way";
  public static final String UNLIKE = "it fails in the base too, but not alike: ";
  public static final String MAY_HIDE = "a fault of the base may hide a new one: ";

  /** Whose fault a failure is. */
  enum Origin {
    NEW,
    INHERITED,
    /** The base fails too, and what it was not seen to do it may yet do. */
    UNCLEAR
  }

  /** A failure, by its first violation that the base lacks if it has one. */
  record Failure(Origin origin, Violation violation) {}

  private final Build build;
  private final Build base;
  private final Differences differences;
  private final Map<List<Object>, Optional<ProbeResult>> inBase = new HashMap<>();

  /** Those that the base has in some scenario without an injected fault. */
  private final Set<BlindSpot> oldBlindSpots = new HashSet<>();

  /** Those that it has in some scenario with one. */
  private final Set<BlindSpot> oldUnderFaults = new HashSet<>();

  Regressions(Build build, Build base, Differences differences) {
    this.build = build;
    this.base = base;
    this.differences = differences;
  }

  /** The same scenario on the base, searched in full. */
  Optional<ProbeResult> twinOf(ProbeResult result) {
    return inBase.computeIfAbsent(
        result.probe().key(),
        unused -> result.probe().inBase().get().map(base::search).map(this::remember));
  }

  /** Samples may miss by luck what the new build met, so the base gets more before it is blamed. */
  private ProbeResult widened(ProbeResult result, ProbeResult twin) {
    if (!twin.sampled() || twin.depth() == ProbeResult.Depth.WIDE) {
      return twin;
    }
    ProbeResult wider = remember(base.searchWidely(twin.probe()));
    inBase.put(result.probe().key(), Optional.of(wider));
    return wider;
  }

  private ProbeResult remember(ProbeResult twin) {
    blindSpotsOf(twin).forEach((twin.injectsFaults() ? oldUnderFaults : oldBlindSpots)::add);
    return twin;
  }

  private Stream<BlindSpot> blindSpotsOf(ProbeResult twin) {
    return twin.blindSpots().stream().flatMap(old -> old.after(differences).stream());
  }

  boolean isNew(BlindSpot blindSpot, ProbeResult witness) {
    if (oldBlindSpots.contains(blindSpot)
        || (witness.injectsFaults() && oldUnderFaults.contains(blindSpot))) {
      return false;
    }
    return twinOf(witness)
        .map(
            twin ->
                blindSpotsOf(twin).noneMatch(blindSpot::equals)
                    && blindSpotsOf(widened(witness, twin)).noneMatch(blindSpot::equals))
        .orElse(true);
  }

  /**
   * A failure of a scenario that is too large to search on the base may be an old fault which the
   * samples missed there. So this gives the smallest scenario that still fails, and prefers one
   * that does not fail as the base does.
   */
  ProbeResult decisive(ProbeResult result) {
    if (isInherited(result) || twinOf(result).filter(ProbeResult::sampled).isEmpty()) {
      return result;
    }
    ProbeResult inherited = null;
    for (Probe smaller : result.probe().smaller()) {
      ProbeResult attempt = build.search(smaller);
      if (attempt.isFaulty() && !isInherited(attempt)) {
        return decisive(attempt);
      } else if (attempt.isFaulty()) {
        inherited = attempt;
      }
    }
    return inherited == null ? result : inherited;
  }

  /**
   * Whether an inherited failure may have a second cause: it occurs in more executions than in the
   * base, or samples leave that open. Each further call is one more place for the stack to
   * overflow, so a base that does not survive an overflow is not held to their number.
   */
  boolean mayHideAnother(ProbeResult result) {
    ProbeResult twin = twinOf(result).orElseThrow();
    Map<String, Long> now = result.failingExecutions();
    Map<String, Long> before = twin.failingExecutions();
    if (result.exploration().violations().stream().allMatch(Regressions::followsAnOverflow)) {
      return false;
    }
    if (result.ranToItsEnd() && twin.ranToItsEnd()) {
      return now.entrySet().stream()
          .anyMatch(end -> end.getValue() > before.getOrDefault(end.getKey(), 0L));
    }
    return !now.equals(before)
        || !result.exploration().outcomes().equals(twin.exploration().outcomes());
  }

  /** Only the first few violations of a search keep the steps that would tell. */
  private static boolean followsAnOverflow(Violation violation) {
    return violation.steps().isEmpty()
        || violation
            .injectedFault()
            .filter(at -> at.site().kind() == Site.SiteType.CALL)
            .isPresent();
  }

  boolean hasBecomeUnrunnable(ProbeResult result) {
    return result.exploration().coverage() == Exploration.Coverage.UNSUPPORTED
        && !result.isFaulty()
        && twinOf(result).filter(ProbeResult::isUsable).isPresent();
  }

  private boolean isInherited(ProbeResult result) {
    return failureOf(result).filter(failure -> failure.origin() == Origin.INHERITED).isPresent();
  }

  Optional<Failure> failureOf(ProbeResult result) {
    if (!result.isFaulty()) {
      return Optional.empty();
    }
    Violation first = result.exploration().violations().get(0);
    ProbeResult twin = twinOf(result).orElse(null);
    if (twin == null) {
      return Optional.of(new Failure(Origin.NEW, first));
    }
    ProbeResult old = unmatched(result, twin).isEmpty() ? twin : widened(result, twin);
    Optional<Violation> beyond = result.violationBeyond(old);
    boolean isWhole = old.ranToItsEnd() && old.injectsFaults() == result.injectsFaults();
    if (beyond.isPresent() && !old.wasCutShort() && (!old.isFaulty() || isWhole)) {
      return Optional.of(new Failure(Origin.NEW, beyond.get()));
    }
    return Optional.of(
        unmatched(result, old)
            .map(violation -> new Failure(Origin.UNCLEAR, violation))
            .orElse(new Failure(Origin.INHERITED, first)));
  }

  private Optional<Violation> unmatched(ProbeResult result, ProbeResult twin) {
    return result.exploration().violations().stream()
        .filter(
            violation ->
                twin.exploration().violations().stream().noneMatch(old -> isSame(old, violation)))
        .findFirst();
  }

  /** Two hangs of the same threads, or two equal exceptions, must also be in the same methods. */
  private boolean isSame(Violation old, Violation current) {
    if (!old.identity().equals(current.identity())) {
      return false;
    }
    List<String> before = fatalMethods(old, base.inventory);
    List<String> after = fatalMethods(current, build.inventory);
    return IntStream.range(0, Math.min(before.size(), after.size()))
        .allMatch(index -> differences.isSameMethod(before.get(index), after.get(index)));
  }

  private static List<String> fatalMethods(Violation violation, Inventory inventory) {
    return violation.steps().stream()
        .filter(step -> step.kind() == Step.StepType.THROW || step.kind() == Step.StepType.STUCK)
        .map(step -> inventory.sourceOf(step.site()).map(at -> at.routine().name()).orElse(""))
        .toList();
  }

  public static String describeInherited(String check, String reason) {
    return "The base has this fault too: %s fails: %s".formatted(check, reason);
  }
}
