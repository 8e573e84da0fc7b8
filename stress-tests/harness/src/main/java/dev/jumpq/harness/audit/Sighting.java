package dev.jumpq.harness.audit;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Exploration.Coverage;
import dev.jumpq.explorer.Violation;
import dev.jumpq.harness.audit.code.Access;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One exploration of a probe, in terms of the queue's accesses.
 *
 * @param sampled whether the probe is too large to search, and gets a fixed number of samples
 */
record Sighting(
    Probe probe, Exploration exploration, boolean sampled, Set<Access> reached, Set<Doubt> doubts) {
  /** A place where a JVM may do more than the model does. */
  record Doubt(Access access, String explanation) {
    static final Comparator<Doubt> ORDER = Comparator.comparing(Doubt::toString);

    @Override
    public String toString() {
      return "blind spot at the %s in %s: %s".formatted(access, access.place(), explanation);
    }
  }

  boolean isExhaustive() {
    return exploration.coverage() == Coverage.EXHAUSTIVE;
  }

  /** Whether finding no violation says anything. */
  boolean isUsable() {
    return exploration.coverage() != Coverage.UNSUPPORTED && !wasCutShort();
  }

  boolean ranToItsEnd() {
    return isExhaustive() || exploration.coverage() == Coverage.BOUNDED;
  }

  boolean wasCutShort() {
    return exploration.coverage() == Coverage.STOPPED;
  }

  boolean isFaulty() {
    return !exploration.violations().isEmpty();
  }

  /** Whether a violation that it lacks cannot be one that it merely missed among others. */
  boolean canJudge() {
    return isUsable()
        && (!isFaulty()
            || exploration.limits().stream().allMatch(limit -> limit.kind().isBlindSpot()));
  }

  /** The shortest violation of a kind that another exploration of the same probe lacks. */
  Optional<Violation> violationBeyond(Sighting other) {
    List<String> known = other.exploration.violations().stream().map(Sighting::essence).toList();
    return exploration.violations().stream()
        .filter(violation -> !known.contains(essence(violation)))
        .findFirst();
  }

  /** Without source lines, which any edit moves. */
  private static String essence(Violation violation) {
    return violation.kind() + violation.summary().replaceAll(" at \\S+\\(\\S*\\)", "");
  }
}
