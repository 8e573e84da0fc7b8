package dev.jumpq.audit;

import dev.jumpq.audit.code.Access;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One exploration of a probe, in terms of the subject's accesses.
 *
 * @param effort about the work that it took, in moves, and the same on every machine
 * @param sampled whether the probe is too large for the search, and got samples
 * @param footprint empty if some modes were changed
 */
public record ProbeResult(
    Probe probe,
    Exploration exploration,
    Depth depth,
    long effort,
    boolean sampled,
    Set<Access> reached,
    Footprint footprint,
    Set<BlindSpot> blindSpots) {
  private static final String NO_OUTCOME = "(no outcome)";

  /** How much of the probe's due a search was given. */
  public enum Depth {
    SHORT,
    FULL,
    /** Several times its full search. */
    WIDE
  }

  boolean isExhaustive() {
    return exploration.coverage() == Coverage.EXHAUSTIVE;
  }

  /** Whether finding no violation says anything. */
  public boolean isUsable() {
    return exploration.coverage() != Coverage.UNSUPPORTED && !wasCutShort();
  }

  boolean ranToItsEnd() {
    return isExhaustive() || exploration.coverage() == Coverage.BOUNDED;
  }

  /** Whether it pauses a thread. Its races then come from the faults that it injects. */
  boolean injectsFaults() {
    return exploration.hasLimit(Limit.Cause.PAUSING);
  }

  boolean wasCutShort() {
    return exploration.coverage() == Coverage.STOPPED;
  }

  public boolean isFaulty() {
    return !exploration.violations().isEmpty();
  }

  /** Whether a violation that it lacks cannot be one that it merely missed among others. */
  boolean canJudge() {
    return isUsable()
        && (!isFaulty()
            || exploration.limits().stream().allMatch(limit -> limit.kind().isBlindSpot()));
  }

  /** Whether some execution ended in a hang or an exception, and so showed no outcome. */
  boolean brokeOff() {
    return failingExecutions().containsKey(NO_OUTCOME);
  }

  /** How many executions had each wrong outcome, and how many had none. */
  Map<String, Long> failingExecutions() {
    Map<String, Long> counts = new HashMap<>(Map.of(NO_OUTCOME, exploration.executions()));
    for (OutcomeCount outcome : exploration.outcomes()) {
      counts.merge(NO_OUTCOME, -outcome.count(), Long::sum);
      counts.put(outcome.id(), outcome.expectation().fails() ? outcome.count() : 0);
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  /** The shortest violation of a kind that another exploration of the same probe lacks. */
  Optional<Violation> violationBeyond(ProbeResult other) {
    List<Violation.Identity> known =
        other.exploration.violations().stream().map(Violation::identity).toList();
    return exploration.violations().stream()
        .filter(violation -> !known.contains(violation.identity()))
        .findFirst();
  }
}
