package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks as rows, with subjects or runs side by side. */
public record Matrix(List<Column> columns, List<Row> rows) {
  private static final int MAX_SUBJECT_COLUMNS = 12;

  /** A run, a subject, or a subject of a run. */
  public record Column(String label, String subject) {
    public String title() {
      return Words.join(" / ", label, subject);
    }
  }

  /** One check. The key's subject is empty where the columns name the subjects. */
  public record Row(Check.Key key, Map<Column, Finding> cells) {
    public List<Finding> findings() {
      return List.copyOf(cells.values());
    }
  }

  /** For one run: a column for each subject, unless there are too many to read across. */
  public static Matrix ofSubjects(List<Finding> findings) {
    List<Column> columns = subjectColumns(findings);
    return columns.size() <= MAX_SUBJECT_COLUMNS
        ? fill(columns, findings, true)
        : fill(List.of(new Column("", "")), findings, false);
  }

  /** Matches checks by subject if some subject is in every run, and otherwise by name alone. */
  static Matrix ofRuns(List<Run> runs, List<Finding> findings) {
    List<Column> columns = subjectColumns(findings);
    boolean shared =
        Digest.group(columns, Column::subject).entrySet().stream()
            .anyMatch(entry -> !entry.getKey().isEmpty() && entry.getValue().size() == runs.size());
    boolean subjectsAcross = !shared && columns.size() <= MAX_SUBJECT_COLUMNS * runs.size();
    return subjectsAcross
        ? fill(columns, findings, true)
        : fill(
            runs.stream().map(run -> new Column(runs.size() > 1 ? run.label() : "", "")).toList(),
            findings,
            false);
  }

  private static List<Column> subjectColumns(List<Finding> findings) {
    return List.copyOf(Digest.group(findings, finding -> column(finding, true)).keySet());
  }

  private static Column column(Finding finding, boolean subjectsAcross) {
    return new Column(finding.label(), subjectsAcross ? finding.check().subject() : "");
  }

  private static Matrix fill(List<Column> columns, List<Finding> findings, boolean subjectsAcross) {
    Map<List<Object>, Integer> repeats = new HashMap<>();
    Map<List<Object>, Row> rows = new LinkedHashMap<>();
    for (Finding finding : findings) {
      Check check = finding.check();
      Check.Key key =
          new Check.Key(check.suite(), check.name(), subjectsAcross ? "" : check.subject());
      Column column = column(finding, subjectsAcross);
      // A name that occurs twice gets a second row, so that one result cannot hide the other.
      int repeat = repeats.merge(List.of(key, column), 1, Integer::sum);
      rows.computeIfAbsent(List.of(key, repeat), unused -> new Row(key, new LinkedHashMap<>()))
          .cells()
          .put(column, finding);
    }
    return new Matrix(columns, List.copyOf(rows.values()));
  }
}
