package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Standing;
import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What failed and what did not run.
 *
 * @param gaps what keeps the run from passing
 * @param remarks what does not, but limits what a pass shows
 */
record AttentionView(List<Failure> failures, List<Gaps> gaps, List<Gaps> remarks) {
  private static final int MAX_UNFOLDED = 3;

  record Failure(Check check, String where, boolean open, List<CheckView> panels) {}

  record Gaps(String tone, String title, String count, List<Reason> reasons) {}

  record Reason(String suite, String text, List<Named> names) {}

  record Named(String name, int number, String where) {}

  boolean failed() {
    return !failures.isEmpty();
  }

  static AttentionView of(Digest digest) {
    Set<Trace> shown = digest.tracesOfChanges();
    List<Failure> failures = new ArrayList<>();
    for (List<Finding> group : digest.failures()) {
      failures.add(
          new Failure(
              group.get(0).check(),
              where(group),
              failures.size() < MAX_UNFOLDED,
              CheckView.of(group, shown)));
    }
    List<Gaps> gaps = new ArrayList<>();
    add(gaps, "Inconclusive", digest.byReason(Standing.INCONCLUSIVE));
    add(gaps, "Did not run", digest.byReason(Standing.NOT_RUN));
    List<Gaps> remarks = new ArrayList<>();
    add(remarks, "Did not run, but covered by another suite", digest.byReason(Standing.COVERED));
    add(remarks, "Not supported by the subject", digest.byReason(Standing.UNSUPPORTED));
    return new AttentionView(failures, gaps, remarks);
  }

  private static void add(List<Gaps> gaps, String title, Collection<List<Finding>> groups) {
    if (!groups.isEmpty()) {
      gaps.add(
          new Gaps(
              groups.iterator().next().get(0).standing().id(),
              title,
              Words.count(groups.stream().mapToInt(List::size).sum(), "check"),
              groups.stream().map(AttentionView::reason).toList()));
    }
  }

  private static Reason reason(List<Finding> group) {
    List<Named> names = new ArrayList<>();
    Digest.group(group, finding -> finding.check().name())
        .forEach(
            (name, findings) ->
                names.add(new Named(name, findings.get(0).number(), where(findings))));
    return new Reason(group.get(0).check().suite(), group.get(0).check().reason(), names);
  }

  private static String where(List<Finding> findings) {
    return Words.join(", ", findings.stream().map(Finding::where).toArray(String[]::new));
  }
}
