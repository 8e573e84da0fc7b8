package dev.jumpq.benchmarks.speed;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;

/** The geometric mean of a group of ratios, and their range. */
record Mean(String measure, String against, String value, String range, int ratios) {
  /** The headline figures. A group of which nothing was measured is left out. */
  static List<Mean> headlines(List<Cell> cells) {
    List<Mean> means = new ArrayList<>();
    List<Cell> throughput = select(cells, kind -> !kind.isTime());
    add(means, "All throughput", "JCTools", Ratio.toCounterparts(throughput));
    add(means, "All throughput", "best peer", Ratio.toBestPeers(throughput));
    for (Cell.Kind kind : Cell.Kind.values()) {
      List<Cell> group = select(cells, kind::equals);
      add(means, kind.title, "JCTools", Ratio.toCounterparts(group));
      if (kind == Cell.Kind.BLOCKING) {
        add(means, kind.title, "better JDK queue", Ratio.of(group, (c, ours) -> c.bestPeer("jdk")));
      }
    }
    return means;
  }

  private static List<Cell> select(List<Cell> cells, Predicate<Cell.Kind> wanted) {
    return cells.stream().filter(cell -> wanted.test(cell.kind())).toList();
  }

  private static void add(List<Mean> means, String measure, String against, List<Ratio> ratios) {
    if (ratios.isEmpty()) {
      return;
    }
    List<Estimate> estimates = ratios.stream().map(Ratio::estimate).toList();
    DoubleSummaryStatistics all =
        estimates.stream().mapToDouble(Estimate::value).summaryStatistics();
    means.add(
        new Mean(
            measure,
            against,
            Estimate.spell(Estimate.geometricMean(estimates)),
            Estimate.spell(all.getMin()) + " to " + Estimate.spell(all.getMax()),
            ratios.size()));
  }
}
