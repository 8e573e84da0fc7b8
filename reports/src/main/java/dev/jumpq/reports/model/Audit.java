package dev.jumpq.reports.model;

import java.util.List;
import java.util.Map;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What an audit of memory orderings found. It explains the run's checks, which alone decide the
 * verdict.
 *
 * @param base the class path of the build compared against; empty if there is none
 * @param sources the text of each source file at hand, by {@link AuditedSite#sourceFile}
 */
@Value.Builder
public record Audit(
    List<AuditedSite> sites,
    @Nullable Combination combination,
    String base,
    List<Change> changes,
    Map<String, String> sources)
    implements WithAudit {

  /**
   * The result of weakening at once the sites that each survived alone.
   *
   * @param sites their ids
   * @param verdict pass if they survive together
   */
  public record Combination(
      List<String> sites,
      @Required Verdict verdict,
      String reason,
      @Nullable Trace counterexample) {}
}
