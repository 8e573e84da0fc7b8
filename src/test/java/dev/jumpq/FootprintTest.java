package dev.jumpq;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.queues.MpscBlockingConsumerArrayQueue;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.jctools.queues.MpscGrowableArrayQueue;
import org.jctools.queues.MpscUnboundedArrayQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.ClassLayout;
import org.openjdk.jol.info.GraphLayout;

/** What a queue takes, allocates and keeps alive. */
class FootprintTest {
  private static final int CACHE_LINE = 64;

  private static final class Payload {}

  @Test
  void eachGroupOfFieldsHasCacheLinesOfItsOwn() {
    LongSummaryStatistics readMostly = offsets(Layout.ReadMostly.class);
    LongSummaryStatistics producer = offsets(Layout.Producer.class);
    LongSummaryStatistics consumer = offsets(Layout.Consumer.class);
    long nextObject = ClassLayout.parseClass(MpscQueue.class).instanceSize();
    assertThat(producer.getMin() - readMostly.getMax()).isGreaterThanOrEqualTo(CACHE_LINE);
    assertThat(consumer.getMin() - producer.getMax()).isGreaterThanOrEqualTo(CACHE_LINE);
    assertThat(nextObject - consumer.getMax()).isGreaterThanOrEqualTo(CACHE_LINE);
    assertThat(offsets(MpscBlockingQueue.class).getMin() - consumer.getMax())
        .isGreaterThanOrEqualTo(CACHE_LINE);
  }

  private static LongSummaryStatistics offsets(Class<?> group) {
    LongSummaryStatistics offsets =
        ClassLayout.parseClass(MpscBlockingQueue.class).fields().stream()
            .filter(field -> group.getCanonicalName().endsWith(field.hostClass().replace('$', '.')))
            .mapToLong(field -> field.offset())
            .summaryStatistics();
    assertThat(offsets.getCount()).as("fields of %s", group).isPositive();
    return offsets;
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 16, 1024})
  void anEmptyQueueIsNoLargerThanJcTools(int chunk) {
    int capacity = 4 * chunk;
    assertNoLarger(MpscQueue.unbounded(chunk), new MpscUnboundedArrayQueue<>(chunk));
    assertNoLarger(
        MpscQueue.bounded(chunk, capacity), new MpscChunkedArrayQueue<>(chunk, capacity));
    assertNoLarger(
        MpscQueue.growable(chunk, capacity), new MpscGrowableArrayQueue<>(chunk, capacity));
    assertNoLarger(MpscQueue.fixed(capacity), new MpscArrayQueue<>(capacity));
    assertNoLarger(
        MpscBlockingQueue.fixed(capacity), new MpscBlockingConsumerArrayQueue<>(capacity));
  }

  private static void assertNoLarger(Object ours, Object peer) {
    assertThat(GraphLayout.parseInstance(ours).totalSize())
        .as("bytes, beside %s", peer.getClass())
        .isLessThanOrEqualTo(GraphLayout.parseInstance(peer).totalSize());
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void holdsNothingThatWasConsumed(Variant variant) {
    List<Consumer<MpscQueue<Payload>>> removals =
        List.of(
            MpscQueue::poll,
            MpscQueue::relaxedPoll,
            MpscQueue::clear,
            queue -> queue.drain(element -> {}, 5),
            FootprintTest::removeNewestIfPossible);
    for (Consumer<MpscQueue<Payload>> removal : removals) {
      MpscQueue<Payload> queue = variant.create(4, 32);
      List<Object[]> chunks = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        queue.add(new Payload());
        chunks.add(queue.producerChunk);
      }
      while (!queue.isEmpty()) {
        removal.accept(queue);
        assertThat(GraphLayout.parseInstance(queue).getClassCounts().count(Payload.class))
            .isEqualTo(queue.size());
      }
      for (Object[] chunk : chunks) {
        assertThat(chunk).isSubsetOf(null, MpscQueue.JUMP, MpscQueue.CONSUMED);
      }
    }
  }

  private static void removeNewestIfPossible(MpscQueue<Payload> queue) {
    if (queue instanceof MpscBlockingQueue) {
      queue.remove(List.copyOf(queue).get(queue.size() - 1));
    } else {
      queue.poll();
    }
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void allocatesNothingWhileTheBacklogFitsOneChunk(Variant variant) {
    assertThat(leastAllocated(variant.create(16, 64), 15)).isZero();
  }

  @Test
  void allocatesOnceTheBacklogDoesNotFit() {
    assertThat(leastAllocated(MpscQueue.unbounded(16), 16)).isPositive();
  }

  /** The least of several rounds, because the JVM allocates as it links and compiles. */
  private static long leastAllocated(MpscQueue<Object> queue, int backlog) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] batch = new Object[backlog];
    Arrays.fill(batch, "element");
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 10; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int lap = 0; lap < 100; lap++) {
        for (Object element : batch) {
          queue.add(element);
        }
        while (!queue.isEmpty()) {
          queue.remove();
        }
        queue.offerBatch(batch, 0, backlog);
        queue.drain(element -> {}, Integer.MAX_VALUE);
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
