package dev.jumpq.audit;

import dev.jumpq.audit.code.Access;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Violation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One exploration of a probe, in terms of the subject's accesses.
 *
 * @param sampled whether the probe is too large to search, and gets a fixed number of samples
 */
public record ProbeResult(
    Probe probe,
    Exploration exploration,
    boolean sampled,
    Set<Access> reached,
    Set<BlindSpot> blindSpots) {
  /** A place where a JVM may do more than the model does. */
  public record BlindSpot(Access access, String explanation) {
    static final Comparator<BlindSpot> ORDER = Comparator.comparing(BlindSpot::toString);

    @Override
    public String toString() {
      return "blind spot at the %s in %s: %s".formatted(access, access.place(), explanation);
    }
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

  /**
   * Whether this one's blind spots count as known in the other. A sample may miss a race by luck,
   * so it borrows those of other probes, but not of paused ones: their races come from injected
   * faults.
   */
  boolean speaksFor(ProbeResult other) {
    return probe.key().equals(other.probe.key())
        || (other.sampled
            && exploration.limits().stream()
                .noneMatch(limit -> limit.kind() == Limit.Cause.PAUSING));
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

  /** The shortest violation of a kind that another exploration of the same probe lacks. */
  Optional<Violation> violationBeyond(ProbeResult other) {
    List<Violation.Identity> known =
        other.exploration.violations().stream().map(Violation::identity).toList();
    return exploration.violations().stream()
        .filter(violation -> !known.contains(violation.identity()))
        .findFirst();
  }
}
