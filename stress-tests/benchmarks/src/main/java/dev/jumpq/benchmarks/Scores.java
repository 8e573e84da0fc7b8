package dev.jumpq.benchmarks;

import dev.jumpq.benchmarks.speed.Cell;
import dev.jumpq.benchmarks.speed.Cell.Kind;
import dev.jumpq.benchmarks.speed.Cell.Score;
import dev.jumpq.benchmarks.speed.Estimate;
import dev.jumpq.reports.digest.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.ListStatistics;

/** Turns JMH's results into the report's cells. The spread is that between iterations. */
final class Scores {
  private static final double CONFIDENCE = 0.95;

  private record Place(String workload, String size) {}

  private Scores() {}

  static List<Cell> cells(Workload workload, Collection<RunResult> results) {
    Map<Place, List<RunResult>> places =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    result -> place(workload, result.getParams()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Cell> cells = new ArrayList<>();
    places.forEach(
        (place, queues) -> {
          cells.add(cell(place, workload.kind, queues));
          if (workload.kind == Kind.MEDIAN) {
            cells.add(cell(place, Kind.TAIL, queues));
          }
        });
    return cells;
  }

  private static Place place(Workload workload, BenchmarkParams params) {
    String producers = params.getParam("producers");
    return new Place(
        Words.join(
            ", ",
            workload.title,
            producers == null ? "" : Words.count(Long.parseLong(producers), "producer")),
        Objects.requireNonNullElse(params.getParam("size"), ""));
  }

  private static Cell cell(Place place, Kind kind, List<RunResult> queues) {
    String statistic =
        switch (kind) {
          case MEDIAN -> ", median";
          case TAIL -> ", 99th percentile";
          case SINGLE, BATCH, BLOCKING -> "";
        };
    return new Cell(
        place.workload + statistic,
        place.size,
        kind,
        queues.stream().map(result -> score(kind, result)).toList());
  }

  private static Score score(Kind kind, RunResult result) {
    ListStatistics iterations = new ListStatistics();
    result.getBenchmarkResults().stream()
        .flatMap(fork -> fork.getIterationResults().stream())
        .forEach(iteration -> iterations.addValue(value(kind, iteration.getPrimaryResult())));
    String queue = result.getParams().getParam("queue");
    return new Score(
        queue,
        Contender.counterpart(queue, kind == Kind.BLOCKING),
        new Estimate(iterations.getMean(), iterations.getMeanErrorAt(CONFIDENCE)));
  }

  private static double value(Kind kind, Result<?> iteration) {
    return switch (kind) {
      case MEDIAN -> iteration.getStatistics().getPercentile(50);
      case TAIL -> iteration.getStatistics().getPercentile(99);
      case SINGLE, BATCH, BLOCKING -> iteration.getScore() / 1e6;
    };
  }
}
