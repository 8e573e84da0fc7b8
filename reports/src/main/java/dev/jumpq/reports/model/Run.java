package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything in {@code result.json}.
 *
 * @param verdict computed from the checks; a stated one is kept only if it is worse
 * @param label names the run in a comparison
 * @param command the arguments of the command, from the program's name on
 * @param started in ISO 8601
 * @param budget as the user would write it, such as {@code 3m}
 * @param runs the runs of a comparison; empty otherwise
 */
public record Run(
    int schemaVersion,
    Verdict verdict,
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
    List<String> notes,
    @JsonInclude(JsonInclude.Include.ALWAYS) List<Check> checks,
    @Nullable Audit audit,
    List<Run> runs) {
  public static final int SCHEMA_VERSION = 1;

  public Run {
    Fields.required(verdict, "verdict");
    platform = Objects.requireNonNullElse(platform, Platform.UNKNOWN);
    label = Fields.text(label);
    toolVersion = Fields.text(toolVersion);
    command = Fields.list(command);
    started = Fields.text(started);
    budget = Fields.text(budget);
    subjects = Fields.list(subjects);
    notes = Fields.list(notes);
    runs = Fields.list(runs);
    for (Run run : runs) {
      if (!run.runs().isEmpty()) {
        throw new IllegalArgumentException("a comparison cannot hold another comparison");
      }
    }
    checks = ModelAgreement.enforce(Fields.list(Fields.required(checks, "checks")));
    verdict = verdict.worse(Grading.verdict(checks, runs, interrupted));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Copies everything but the verdict, which is computed afresh. */
  public Builder toBuilder() {
    return builder()
        .label(label)
        .toolVersion(toolVersion)
        .command(command)
        .started(started)
        .seconds(seconds)
        .seed(seed)
        .budget(budget)
        .interrupted(interrupted)
        .shard(shard)
        .platform(platform)
        .subjects(subjects)
        .notes(notes)
        .checks(checks)
        .audit(audit)
        .runs(runs);
  }

  public Run withLabel(String label) {
    return toBuilder().label(label).noBetterThan(verdict).build();
  }

  /** The runs of a comparison, or this run alone. */
  public List<Run> members() {
    return runs.isEmpty() ? List.of(this) : runs;
  }

  /** 0 for a pass, 1 for a violation, 3 otherwise. */
  public int exitCode() {
    return verdict.exitCode();
  }

  /** Collects the parts of a {@link Run}. Setters of lists replace the list. */
  public static final class Builder {
    private Verdict ceiling = Verdict.PASS;
    private String label = "";
    private String toolVersion = "";
    private List<String> command = List.of();
    private String started = "";
    private double seconds;
    private @Nullable Long seed;
    private String budget = "";
    private boolean interrupted;
    private @Nullable Shard shard;
    private Platform platform = Platform.UNKNOWN;
    private List<SubjectInfo> subjects = List.of();
    private List<String> notes = List.of();
    private List<Check> checks = List.of();
    private @Nullable Audit audit;
    private List<Run> runs = List.of();

    private Builder() {}

    /** Keeps the verdict from being better than this, whatever the checks say. */
    public Builder noBetterThan(Verdict verdict) {
      ceiling = ceiling.worse(verdict);
      return this;
    }

    public Builder label(String label) {
      this.label = label;
      return this;
    }

    public Builder toolVersion(String toolVersion) {
      this.toolVersion = toolVersion;
      return this;
    }

    public Builder command(List<String> command) {
      this.command = command;
      return this;
    }

    public Builder started(String started) {
      this.started = started;
      return this;
    }

    public Builder seconds(double seconds) {
      this.seconds = seconds;
      return this;
    }

    public Builder seed(@Nullable Long seed) {
      this.seed = seed;
      return this;
    }

    public Builder budget(String budget) {
      this.budget = budget;
      return this;
    }

    public Builder interrupted(boolean interrupted) {
      this.interrupted = interrupted;
      return this;
    }

    public Builder shard(@Nullable Shard shard) {
      this.shard = shard;
      return this;
    }

    public Builder platform(Platform platform) {
      this.platform = platform;
      return this;
    }

    public Builder subjects(List<SubjectInfo> subjects) {
      this.subjects = subjects;
      return this;
    }

    public Builder notes(List<String> notes) {
      this.notes = notes;
      return this;
    }

    public Builder checks(List<Check> checks) {
      this.checks = checks;
      return this;
    }

    public Builder audit(@Nullable Audit audit) {
      this.audit = audit;
      return this;
    }

    public Builder runs(List<Run> runs) {
      this.runs = runs;
      return this;
    }

    public Builder started(Instant started) {
      return started(started.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    public Run build() {
      return new Run(
          SCHEMA_VERSION,
          ceiling,
          label,
          toolVersion,
          command,
          started,
          seconds,
          seed,
          budget,
          interrupted,
          shard,
          platform,
          subjects,
          notes,
          checks,
          audit,
          runs);
    }
  }
}
