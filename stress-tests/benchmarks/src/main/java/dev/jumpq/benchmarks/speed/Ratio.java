package dev.jumpq.benchmarks.speed;

import dev.jumpq.benchmarks.speed.Cell.Score;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** One of our queues against one peer in the same cell. */
record Ratio(Cell cell, Score ours, Score peer) {
  /** Leaves out the queues for which no peer was measured. */
  static List<Ratio> of(List<Cell> cells, BiFunction<Cell, Score, Optional<Score>> peerOf) {
    return cells.stream()
        .flatMap(
            cell ->
                cell.ours().stream()
                    .flatMap(
                        ours ->
                            peerOf.apply(cell, ours).stream()
                                .map(peer -> new Ratio(cell, ours, peer))))
        .toList();
  }

  static List<Ratio> toCounterparts(List<Cell> cells) {
    return of(cells, Cell::counterpartOf);
  }

  static List<Ratio> toBestPeers(List<Cell> cells) {
    return of(cells, (cell, ours) -> cell.bestPeer());
  }

  Estimate estimate() {
    return ours.estimate().over(peer.estimate());
  }

  boolean isBehind() {
    return cell.bestLast().compare(ours, peer) < 0;
  }

  /** Whether the interval leaves no doubt which is ahead. */
  boolean isClear() {
    Estimate ratio = estimate();
    return Math.abs(ratio.value() - 1) > ratio.error();
  }
}
