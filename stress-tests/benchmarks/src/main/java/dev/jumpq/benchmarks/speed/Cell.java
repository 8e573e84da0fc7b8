package dev.jumpq.benchmarks.speed;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One workload at one size, with the score of each queue in it. */
public record Cell(String workload, String size, Kind kind, List<Score> scores) {
  /** What a cell measures. Each kind has a mean of its own. */
  public enum Kind {
    SINGLE("Single messages"),
    BATCH("Batches"),
    BLOCKING("Blocking hand-off"),
    MEDIAN("Round trip time, median"),
    TAIL("Round trip time, 99th percentile");

    final String title;

    Kind(String title) {
      this.title = title;
    }

    /** Nanoseconds, of which less is better. The other kinds are million messages a second. */
    boolean isTime() {
      return this == MEDIAN || this == TAIL;
    }
  }

  /**
   * One queue's result.
   *
   * @param counterpart for one of our queues, the peer of the same shape; empty for a peer
   */
  public record Score(String queue, String counterpart, Estimate estimate) {
    boolean isOurs() {
      return !counterpart.isEmpty();
    }
  }

  public Cell {
    scores = List.copyOf(scores);
  }

  List<Score> ours() {
    return scores.stream().filter(Score::isOurs).toList();
  }

  Optional<Score> counterpartOf(Score ours) {
    return scores.stream().filter(score -> score.queue.equals(ours.counterpart)).findFirst();
  }

  Optional<Score> bestPeer() {
    return bestPeer("");
  }

  Optional<Score> bestPeer(String namePrefix) {
    return scores.stream()
        .filter(score -> !score.isOurs() && score.queue.startsWith(namePrefix))
        .max(bestLast());
  }

  Comparator<Score> bestLast() {
    Comparator<Score> byValue = Comparator.comparingDouble(score -> score.estimate.value());
    return kind.isTime() ? byValue.reversed() : byValue;
  }

  String unit() {
    return kind.isTime() ? "ns" : "M/s";
  }
}
