package dev.jumpq.benchmarks.speed;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;

/** The geometric mean of a group of ratios, and their range. */
record Mean(String measure, String against, String value, String range, int ratios) {
  /**
   * Of all throughput, and then of each workload. A group of which nothing was measured is left
   * out.
   */
  static List<Mean> headlines(List<Cell> cells) {
    List<Mean> means = new ArrayList<>();
    List<Cell> throughput = cells.stream().filter(cell -> !cell.isDelay()).toList();
    add(means, "All throughput", "JCTools", Ratio.toCounterparts(throughput));
    add(means, "All throughput", "best peer", Ratio.toBestPeers(throughput));
    for (String workload : cells.stream().map(Cell::workload).distinct().toList()) {
      List<Cell> group = cells.stream().filter(cell -> cell.workload().equals(workload)).toList();
      if (group.get(0).isDelay()) {
        add(means, workload, "best strict peer", toBest(group, name -> !name.contains("relaxed")));
        continue;
      }
      add(means, workload, "JCTools", Ratio.toCounterparts(group));
      // Only the workloads that block have both of the JDK's blocking queues.
      if (group.get(0).bestPeer("jdk-array"::equals).isPresent()) {
        add(means, workload, "better JDK queue", toBest(group, name -> name.startsWith("jdk")));
      }
    }
    return means;
  }

  private static List<Ratio> toBest(List<Cell> cells, Predicate<String> named) {
    return Ratio.of(cells, (cell, ours) -> cell.bestPeer(named));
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
