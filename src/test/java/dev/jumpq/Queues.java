package dev.jumpq;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/** Fills and empties queues of numbers. */
final class Queues {
  private Queues() {}

  static List<Integer> range(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  /** Adds the numbers from 1 on. */
  static <Q extends Queue<Integer>> Q filled(Q queue, int count) {
    queue.addAll(range(1, count));
    return queue;
  }

  static <E> List<E> pollAll(Queue<E> queue) {
    List<E> polled = new ArrayList<>();
    for (E element; (element = queue.poll()) != null; ) {
      polled.add(element);
    }
    return polled;
  }
}
