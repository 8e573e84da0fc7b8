package dev.jumpq.harness.subject;

import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Tells a {@code size} that walks the elements, as in a linked list, from one that reads a counter
 * or two indices. The first cannot be atomic, and such queues do not promise that it is.
 */
final class SizeProbe {
  private static final int CHUNK = 1 << 10;
  private static final int MANY = 1 << 16;
  private static final int TRIES = 10;

  /** A walk is thousands of times slower on the long queue, and anything else is no slower. */
  private static final long LEAST_RATIO = 20;

  private static final long CLOCK_NOISE_NANOS = 250;

  private SizeProbe() {}

  static boolean walks(Subject subject) {
    Queue<Integer> one = subject.create(CHUNK, MANY);
    Queue<Integer> many = subject.create(CHUNK, MANY);
    one.offer(0);
    IntStream.range(0, Math.min(MANY, subject.capacity(MANY))).forEach(many::offer);
    long fastestOne = Long.MAX_VALUE;
    long fastestMany = Long.MAX_VALUE;
    // The fastest of several, in turns, so that neither a pause nor the compiler decides.
    for (int i = 0; i < TRIES; i++) {
      fastestOne = Math.min(fastestOne, nanosOfSize(one));
      fastestMany = Math.min(fastestMany, nanosOfSize(many));
    }
    return fastestMany > LEAST_RATIO * (fastestOne + CLOCK_NOISE_NANOS);
  }

  /** Uses the result, so that the call cannot be optimised away. */
  private static long nanosOfSize(Queue<?> queue) {
    long start = System.nanoTime();
    return queue.size() > 0 ? System.nanoTime() - start : 0;
  }
}
