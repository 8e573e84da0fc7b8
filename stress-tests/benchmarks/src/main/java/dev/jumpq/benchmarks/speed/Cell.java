package dev.jumpq.benchmarks.speed;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One workload at one size, with the score of each queue in it. */
public record Cell(String workload, String size, Measure kind, List<Score> scores) {
  /** What a cell measures. */
  public enum Measure {
    /** Million messages a second. */
    THROUGHPUT,

    /** Nanoseconds, of which less is better. */
    DELAY
  }

  /**
   * One queue's result.
   *
   * @param counterpart for one of our queues, the peer of the same shape; empty for a peer
   * @param bytes what the whole JVM allocated for each message, the message included
   */
  public record Score(String queue, String counterpart, Estimate estimate, double bytes) {
    boolean isOurs() {
      return !counterpart.isEmpty();
    }
  }

  public Cell {
    scores = List.copyOf(scores);
  }

  boolean isDelay() {
    return kind == Measure.DELAY;
  }

  List<Score> ours() {
    return scores.stream().filter(Score::isOurs).toList();
  }

  Optional<Score> counterpartOf(Score ours) {
    return scores.stream().filter(score -> score.queue.equals(ours.counterpart)).findFirst();
  }

  Optional<Score> bestPeer() {
    return bestPeer(name -> true);
  }

  Optional<Score> bestPeer(Predicate<String> named) {
    return scores.stream()
        .filter(score -> !score.isOurs() && named.test(score.queue))
        .max(bestLast());
  }

  Comparator<Score> bestLast() {
    Comparator<Score> byValue = Comparator.comparingDouble(score -> score.estimate.value());
    return isDelay() ? byValue.reversed() : byValue;
  }

  String unit() {
    return isDelay() ? "ns" : "M/s";
  }
}
