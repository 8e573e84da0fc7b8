package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Several runs as one matrix, and the rows in which they differ, most serious first. */
public record Comparison(int runCount, Matrix matrix, List<Difference> differences) {

  /** How runs differ in one check. A row is listed under the first kind that applies. */
  public enum Divergence {
    VERDICT("Changed verdicts"),
    OUTCOME("Outcomes seen in some runs only"),
    COVERAGE("Checks that ran in some runs only");

    private final String title;

    Divergence(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  /**
   * One row that differs.
   *
   * @param outcomes the ids of the outcomes that some of the runs saw and others did not
   */
  public record Difference(
      Divergence kind, Matrix.Row row, Set<String> outcomes, String explanation) {}

  static Comparison of(List<Run> runs, List<Finding> findings) {
    Matrix matrix = Matrix.ofRuns(runs, findings);
    List<Difference> differences =
        matrix.rows().stream()
            .map(row -> difference(row, runs.size()))
            .filter(Objects::nonNull)
            .sorted(Comparator.comparing(Difference::kind))
            .toList();
    return new Comparison(runs.size(), matrix, differences);
  }

  String headline() {
    return differences.isEmpty()
        ? "The " + runCount + " runs agree."
        : "The " + runCount + " runs differ in " + Words.count(differences.size(), "check") + ".";
  }

  private static @Nullable Difference difference(Matrix.Row row, int runCount) {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    Map<String, Set<String>> seenBy = new LinkedHashMap<>();
    for (Finding finding : row.findings()) {
      if (finding.ran()) {
        verdicts.merge(finding.label(), finding.check().verdict(), Verdict::worse);
        for (Outcome outcome : finding.check().outcomes()) {
          if (outcome.count() > 0) {
            seenBy
                .computeIfAbsent(outcome.id(), unused -> new LinkedHashSet<>())
                .add(finding.label());
          }
        }
      }
    }
    seenBy.values().removeIf(labels -> labels.size() == verdicts.size());

    List<String> parts = new ArrayList<>();
    boolean changed = Set.copyOf(verdicts.values()).size() > 1;
    if (changed) {
      verdicts.forEach((label, verdict) -> parts.add(verdict + " in " + label));
    }
    seenBy.forEach((id, labels) -> parts.add("[" + id + "] only in " + String.join(", ", labels)));
    if (!verdicts.isEmpty() && verdicts.size() < runCount) {
      parts.add("ran only in " + String.join(", ", verdicts.keySet()));
    }
    if (parts.isEmpty()) {
      return null;
    }
    Divergence kind =
        changed ? Divergence.VERDICT : seenBy.isEmpty() ? Divergence.COVERAGE : Divergence.OUTCOME;
    return new Difference(kind, row, seenBy.keySet(), String.join("; ", parts));
  }
}
