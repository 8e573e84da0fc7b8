package dev.jumpq.harness.faults;

import com.sun.management.ThreadMXBean;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Subject;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * The states of a subject in which a fault can do the most damage. Where it grows is measured on
 * the real JVM, because an expression need not say how large a chunk is.
 *
 * @param growth the first few states in which an offer allocates
 * @param limit why such a state may exist and is not listed
 */
record BoundaryStates(Subject subject, List<Start> growth, Optional<String> limit) {
  /** Each execution takes every element out again, and the explorer bounds its length. */
  static final int MOST_HELD = 1024;

  static final String TOO_LARGE_TO_FILL =
      "this check fills a capacity of at most " + MOST_HELD + "; put {capacity} in --queue";

  private static final int CHUNK = 2;
  private static final int CAPACITY = 8;
  private static final int GROWTH_STATES = 2;
  private static final int MOST_MEASURED = 1 << 21;

  /** Enough to leave some of the queue's own allocations among those of the JVM. */
  private static final int ALLOCATIONS_MEASURED = 16;

  static BoundaryStates of(Subject subject) {
    // The JVM allocates too, when it first runs a call. That does not happen twice in one place.
    List<Integer> sizes = sizesThatAllocate(subject);
    sizes.retainAll(sizesThatAllocate(subject));
    List<Start> growth =
        sizes.stream()
            .filter(held -> held <= MOST_HELD)
            .limit(GROWTH_STATES)
            .map(held -> new Start(CHUNK, CAPACITY, 0, held))
            .toList();
    boolean neverGrows = sizes.isEmpty() && subject.capacity(CAPACITY) <= MOST_MEASURED;
    return new BoundaryStates(
        subject,
        growth,
        growth.isEmpty() && !neverGrows
            ? Optional.of(
                "no offer allocates while the queue holds at most %d elements; put {chunk} and {capacity} in --queue"
                    .formatted(MOST_HELD))
            : Optional.empty());
  }

  private static List<Integer> sizesThatAllocate(Subject subject) {
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Queue<Object> queue = subject.create(CHUNK, CAPACITY);
    Object element = 0;
    int top = Math.min(subject.capacity(CAPACITY), MOST_MEASURED);
    List<Integer> sizes = new ArrayList<>();
    for (int held = 0; held < top && sizes.size() < ALLOCATIONS_MEASURED; held++) {
      long before = meter.getCurrentThreadAllocatedBytes();
      queue.offer(element);
      if (meter.getCurrentThreadAllocatedBytes() != before) {
        sizes.add(held);
      }
    }
    return sizes;
  }

  Start empty() {
    return new Start(CHUNK, CAPACITY, 0, 0);
  }

  /** For a queue that never grows, a state as good as any. */
  List<Start> growthOrEmpty() {
    return growth.isEmpty() ? List.of(empty()) : growth;
  }

  Start first() {
    return growthOrEmpty().get(0);
  }

  /** One offer past {@link #first}, so that the consumer has a link ahead of it. */
  Start linked() {
    Start first = first();
    return new Start(first.chunk(), first.capacity(), first.passed(), first.held() + 1);
  }

  /** Empty, with a chunk that holds a whole batch. */
  Start roomy() {
    return new Start(CAPACITY, 2 * CAPACITY, 0, 0);
  }

  /** With room for {@code free} more, after each number of polls that moves the next link. */
  List<Start> nearlyFull(int free) {
    int capacity = subject.capacity(2 * CHUNK);
    return IntStream.range(0, capacity <= MOST_HELD && capacity >= free ? CHUNK : 0)
        .mapToObj(passed -> new Start(CHUNK, 2 * CHUNK, passed, capacity - free))
        .toList();
  }
}
