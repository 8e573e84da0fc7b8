package dev.jumpq.benchmarks.speed;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.text.Shell;
import dev.jumpq.reports.text.Templates;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws each ratio as a point with an error bar, on a logarithmic axis that all share. */
final class SpeedPage {
  private static final double LEAST = 0.25;
  private static final double MOST = 16;

  record Tick(String label, String at) {}

  /** Positions are percentages of the axis. */
  record Bar(String queue, String ratio, String tone, String at, String from, String to) {}

  record Chart(String title, List<Bar> bars) {}

  record Listing(String queue, String score) {}

  record Card(String workload, String size, boolean time, List<Chart> charts, List<Listing> all) {}

  private SpeedPage() {}

  static String render(SpeedRun run) {
    return Templates.compile(SpeedPage.class, "ratios")
        .execute(
            Map.of(
                "style",
                Templates.resource("html/page.css")
                    + Templates.resource(SpeedPage.class, "ratios.css"),
                "run",
                run,
                "platform",
                Facts.platform(run.platform()),
                "command",
                Shell.quote(run.command()),
                "means",
                Mean.headlines(run.cells()),
                "ticks",
                List.of(tick("½", 0.5), tick("1", 1), tick("2", 2), tick("4", 4), tick("8", 8)),
                "cards",
                run.cells().stream().map(SpeedPage::card).toList()));
  }

  private static Card card(Cell cell) {
    String best = cell.bestPeer().map(peer -> ", " + peer.queue()).orElse("");
    return new Card(
        cell.workload(),
        cell.size(),
        cell.isDelay(),
        List.of(
            chart("Against JCTools of the same shape", Ratio.toCounterparts(List.of(cell))),
            chart("Against the best peer" + best, Ratio.toBestPeers(List.of(cell)))),
        cell.scores().stream()
            .sorted(cell.bestLast().reversed())
            .map(each -> new Listing(each.queue(), each.estimate().spelled() + " " + cell.unit()))
            .toList());
  }

  private static Chart chart(String title, List<Ratio> ratios) {
    return new Chart(title, ratios.stream().map(SpeedPage::bar).toList());
  }

  private static Bar bar(Ratio ratio) {
    Estimate estimate = ratio.estimate();
    String clearTone = ratio.isBehind() ? "fail" : "pass";
    return new Bar(
        ratio.ours().queue(),
        estimate.spelled(),
        ratio.isClear() ? clearTone : "inconclusive",
        position(estimate.value()),
        position(estimate.value() - estimate.error()),
        position(estimate.value() + estimate.error()));
  }

  private static Tick tick(String label, double ratio) {
    return new Tick(label, position(ratio));
  }

  private static String position(double ratio) {
    double onAxis = Math.min(Math.max(ratio, LEAST), MOST);
    return String.format(
        Locale.ROOT, "%.1f", 100 * Math.log(onAxis / LEAST) / Math.log(MOST / LEAST));
  }
}
