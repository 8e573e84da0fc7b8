package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Everything in {@code result.json}.
 *
 * @param verdict computed from the checks; a stated one is kept only if it is worse
 * @param label names the run in a comparison
 * @param command the arguments of the command, from the program's name on
 * @param started in ISO 8601
 * @param budget as the user would write it, such as {@code 3m}
 * @param skipped the checks and groups that the user left out, as the user named them
 * @param assumptions short sentences on what was taken for granted, which the verdict repeats
 * @param faults computed from the checks: the new ones, then the known
 * @param sources the lines around the steps of its counterexamples, where they were found
 * @param runs the runs of a comparison; empty otherwise
 */
@Value.Builder
public record Run(
    int schemaVersion,
    @Required Verdict verdict,
    String label,
    String toolVersion,
    List<String> command,
    String started,
    double seconds,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long seed,
    String budget,
    boolean interrupted,
    @Nullable Shard shard,
    @JsonInclude(JsonInclude.Include.ALWAYS) Platform platform,
    List<SubjectInfo> subjects,
    List<String> skipped,
    List<String> assumptions,
    List<String> notes,
    @JsonInclude(JsonInclude.Include.ALWAYS) List<Fault> faults,
    @Nullable Baseline baseline,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Required List<Check> checks,
    @Nullable Audit audit,
    List<SourceExcerpt> sources,
    List<Run> runs) {
  public static final int SCHEMA_VERSION = 1;

  public Run {
    platform = Objects.requireNonNullElse(platform, Platform.UNKNOWN);
    for (Run run : runs) {
      if (!run.runs().isEmpty()) {
        throw new IllegalArgumentException("a comparison cannot hold another comparison");
      }
    }
    checks = ModelAgreement.enforce(checks);
    baseline = baseline == null ? null : baseline.against(checks);
    verdict = verdict.worse(interrupted ? Verdict.INCONCLUSIVE : Verdict.PASS);
    FaultGrouping failures = new FaultGrouping();
    if (runs.isEmpty()) {
      verdict = verdict.worse(Grading.verdict(checks, baseline));
      failures.add(checks, baseline, audit);
    }
    for (Run run : runs) {
      verdict = verdict.worse(run.verdict());
      failures.add(run.checks(), run.baseline(), run.audit());
    }
    faults = failures.faults();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Copies everything but the verdict, which is computed afresh. */
  public Builder toBuilder() {
    return new Builder().from(this).verdict(Verdict.PASS);
  }

  public Run withLabel(String label) {
    return toBuilder().label(label).verdict(verdict).build();
  }

  /** The runs of a comparison, or this run alone. */
  public List<Run> members() {
    return runs.isEmpty() ? List.of(this) : runs;
  }

  /** 0 for a pass, 1 for a violation, 3 otherwise. */
  public int exitCode() {
    return verdict.exitCode();
  }

  /** Setters of lists replace the list. A verdict given here is the best that the run can get. */
  public static final class Builder extends RunBuilder {
    Builder() {
      schemaVersion(SCHEMA_VERSION).verdict(Verdict.PASS).platform(Platform.UNKNOWN);
      label("").toolVersion("").started("").seconds(0).budget("").interrupted(false);
    }
  }
}
