package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.OutcomeTable;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Standing;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that one check found on one subject. */
record CheckView(
    Finding finding,
    boolean open,
    @Nullable OutcomesView outcomes,
    List<TraceView> traces,
    boolean traceAbove,
    @Nullable TimelineView timeline) {

  /** The first panel of a group starts unfolded. */
  static List<CheckView> of(List<Finding> findings, Set<Trace> shownElsewhere) {
    List<CheckView> views = new ArrayList<>();
    for (Finding finding : findings) {
      Check check = finding.check();
      OutcomeTable table = OutcomeTable.of(check, finding.counterpart());
      List<TraceView> traces =
          check.traces().stream()
              .filter(trace -> !shownElsewhere.contains(trace))
              .map(TraceView::of)
              .toList();
      views.add(
          new CheckView(
              finding,
              views.isEmpty(),
              table.lines().isEmpty() ? null : OutcomesView.of(table),
              traces,
              traces.size() < check.traces().size(),
              check.timeline() == null ? null : TimelineView.of(check.timeline())));
    }
    return views;
  }

  Check check() {
    return finding.check();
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
