package dev.jumpq.benchmarks.speed;

import dev.jumpq.benchmarks.speed.Cell.Score;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.text.Markdown;
import dev.jumpq.reports.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The means, every cell, the cells that we lose, and allocation, as Markdown tables. */
final class SpeedSummary {
  private SpeedSummary() {}

  static String render(SpeedRun run) {
    return Words.join(
            "\n\n",
            "## Figures on " + Markdown.text(run.title()),
            Markdown.block(Shell.quote(run.command())),
            Markdown.text(Facts.platform(run.platform())) + ". " + Markdown.text(run.method()),
            means(run.cells()),
            "Each entry below is our score, then its ratio to the JCTools queue of the same shape,"
                + " with a 95% interval. M/s is million messages a second. In ns, less is better.",
            cells(run.cells()),
            losses(run.cells()),
            "Bytes allocated for each message, the message included:",
            allocation(run.cells()))
        + "\n";
  }

  private static String means(List<Cell> cells) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Measure", "Against", "Geometric mean", "Range", "Ratios"));
    for (Mean mean : Mean.headlines(cells)) {
      rows.add(
          List.of(mean.measure(), mean.against(), mean.value(), mean.range(), "" + mean.ratios()));
    }
    return Markdown.table(rows);
  }

  private static String cells(List<Cell> cells) {
    List<String> ours =
        cells.stream().flatMap(cell -> cell.ours().stream()).map(Score::queue).distinct().toList();
    List<String> head = new ArrayList<>(List.of("Workload", "Size", "Unit"));
    head.addAll(ours);
    head.add("Best peer");
    List<List<String>> rows = new ArrayList<>(List.of(head));
    for (Cell cell : cells) {
      List<String> row = new ArrayList<>(List.of(cell.workload(), cell.size(), cell.unit()));
      ours.forEach(queue -> row.add(entry(cell, queue)));
      row.add(
          cell.bestPeer().map(best -> best.estimate().spelled() + ", " + best.queue()).orElse(""));
      rows.add(row);
    }
    return Markdown.table(rows);
  }

  private static String entry(Cell cell, String queue) {
    for (Score score : cell.ours()) {
      if (score.queue().equals(queue)) {
        return Estimate.spell(score.estimate().value())
            + cell.counterpartOf(score)
                .map(peer -> " (" + new Ratio(cell, score, peer).estimate().spelled() + ")")
                .orElse("");
      }
    }
    return "";
  }

  private static String allocation(List<Cell> cells) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Workload", "Size", "Ours", "Peers"));
    for (Cell cell : cells) {
      if (!cell.isDelay()) {
        rows.add(List.of(cell.workload(), cell.size(), bytes(cell, true), bytes(cell, false)));
      }
    }
    return Markdown.table(rows);
  }

  private static String bytes(Cell cell, boolean ours) {
    return cell.scores().stream()
        .filter(score -> score.isOurs() == ours)
        .map(score -> String.format(Locale.ROOT, "%s %.1f", score.queue(), score.bytes()))
        .collect(Collectors.joining("; "));
  }

  private static String losses(List<Cell> cells) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Workload", "Size", "Behind", "Ours, and the ratio"));
    for (Cell cell : cells) {
      List<Ratio> lost = Ratio.toBestPeers(List.of(cell)).stream().filter(Ratio::isBehind).toList();
      if (!lost.isEmpty()) {
        String ratios =
            lost.stream()
                .map(ratio -> ratio.ours().queue() + " " + ratio.estimate().spelled())
                .collect(Collectors.joining("; "));
        rows.add(List.of(cell.workload(), cell.size(), lost.get(0).peer().queue(), ratios));
      }
    }
    return rows.size() == 1
        ? ""
        : "The cells in which a peer of any shape was ahead:\n\n" + Markdown.table(rows);
  }
}
