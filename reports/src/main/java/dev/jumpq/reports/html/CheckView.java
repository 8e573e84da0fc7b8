package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.OutcomeTable;
import dev.jumpq.reports.digest.TimeAxis;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Standing;
import dev.jumpq.reports.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything that one check found on one subject. */
record CheckView(
    Finding finding,
    boolean open,
    @Nullable OutcomesView outcomes,
    List<TraceView> traces,
    @Nullable TimeAxis timeline) {

  /** The first panel of a group starts unfolded. */
  static List<CheckView> of(List<Finding> findings, SourceIndex sources) {
    List<CheckView> views = new ArrayList<>();
    for (Finding finding : findings) {
      Check check = finding.check();
      OutcomeTable table = OutcomeTable.of(check, finding.counterpart());
      List<TraceView> traces =
          check.traces().stream()
              .map(trace -> TraceView.of(trace.under(check.reason()), sources))
              .toList();
      views.add(
          new CheckView(
              finding,
              views.isEmpty(),
              table.lines().isEmpty() ? null : OutcomesView.of(table),
              traces,
              check.timeline() == null ? null : TimeAxis.of(check.timeline())));
    }
    return views;
  }

  Check check() {
    return finding.check();
  }

  List<TraceView> firstTrace() {
    return traces.subList(0, Math.min(1, traces.size()));
  }

  List<TraceView> laterTraces() {
    return traces.subList(firstTrace().size(), traces.size());
  }

  Badge badge() {
    return new Badge(finding.standing().id(), finding.standing().id());
  }

  String effort() {
    return Facts.effort(check());
  }

  boolean raceMissed() {
    return finding.ran() && Objects.equals(check().raceObserved(), false);
  }

  boolean covered() {
    return finding.standing() == Standing.COVERED;
  }

  String command() {
    return Shell.quote(check().rerun());
  }
}
