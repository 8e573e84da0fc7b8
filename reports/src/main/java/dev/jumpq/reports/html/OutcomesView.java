package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.OutcomeTable;
import dev.jumpq.reports.digest.Words;
import java.util.List;

/** The chart of a test's outcomes. */
record OutcomesView(List<Line> lines) {
  record Line(OutcomeTable.Line line, Cell model, Cell hardware) {}

  /** {@code percent} is the length of the bar; {@code style} is a class of the style sheet. */
  record Cell(String text, String share, long percent, String style) {}

  static OutcomesView of(OutcomeTable table) {
    return new OutcomesView(table.lines().stream().map(OutcomesView::line).toList());
  }

  private static Line line(OutcomeTable.Line line) {
    // Hardware cannot be blamed for missing what the model rules out.
    boolean expected =
        line.declared().expect().acceptable()
            && line.model().occurrence() != OutcomeTable.Occurrence.RULED_OUT
            && line.model().occurrence() != OutcomeTable.Occurrence.NOT_IN_THIS_MODEL;
    return new Line(line, cell(line.model(), expected), cell(line.hardware(), expected));
  }

  private static Cell cell(OutcomeTable.Tally tally, boolean expected) {
    OutcomeTable.Occurrence occurrence = tally.occurrence();
    if (tally.count() == 0) {
      return new Cell(
          occurrence.text(),
          "",
          0,
          expected && occurrence == OutcomeTable.Occurrence.NEVER_SEEN ? "missed" : "muted");
    }
    String count = Words.number(tally.count());
    return new Cell(
        occurrence == OutcomeTable.Occurrence.ALLOWED ? "allowed ×" + count : count,
        Words.share(tally.share()),
        Math.round(tally.share() * 100),
        "seen");
  }
}
