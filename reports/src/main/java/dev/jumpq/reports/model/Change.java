package dev.jumpq.reports.model;

import java.util.Objects;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One difference in ordering between a base build and a new one.
 *
 * @param before the site in the base; null if added
 * @param after the site in the new build; null if removed
 * @param verdict fail if harmful, pass if harmless, otherwise not reached or undecided
 * @param alsoInBase whether the base build has a fault of its own, and this change is not harmful
 */
@Value.Builder
public record Change(
    @Required ChangeType kind,
    @Nullable AuditedSite before,
    @Nullable AuditedSite after,
    @Required Verdict verdict,
    String reason,
    @Nullable Trace counterexample,
    boolean alsoInBase)
    implements WithChange {
  public Change {
    if (before == null && after == null) {
      throw new IllegalArgumentException("\"after\" is missing");
    }
  }

  /** The site in the new build, or in the base if it was removed. */
  public AuditedSite site() {
    return Objects.requireNonNull(after == null ? before : after);
  }

  /** The name of the check that holds its verdict. */
  public String checkName() {
    return kind.id() + " " + site().id();
  }

  /** How the access differs. */
  public enum ChangeType implements Spelled {
    ADDED,
    REMOVED,
    STRENGTHENED,
    WEAKENED,
    REORDERED,
    /** Other code of a method differs. The site is its first edited line, and has no access. */
    EDITED
  }
}
