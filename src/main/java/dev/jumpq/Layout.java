package dev.jumpq;

import java.util.AbstractQueue;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@link MpscQueue}, in three groups that share no cache line.
 *
 * <p>The JVM reorders fields within a class but places a superclass's first, so each group and each
 * stretch of padding is a class. The small fields in each padding plug the holes into which the JVM
 * would otherwise move a later group's field.
 */
@SuppressWarnings("MultiVariableDeclaration") // Padding is clearer on one line.
final class Layout {
  private Layout() {}

  abstract static class ReadMostly<E> extends AbstractQueue<E> {
    /** The capacity as a distance between indices. */
    long capacitySpan;

    int largestChunkSize;

    /**
     * Whether threads may be waiting in a blocking queue. Written under the monitor of their list.
     * They are here because every call reads one, and the end of the object may adjoin a lock.
     */
    volatile boolean producersWaiting, consumersWaiting;
  }

  abstract static class BeforeProducer<E> extends ReadMostly<E> {
    byte aGap0, aGap1;
    int aGap;
    long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13;
  }

  @SuppressWarnings("NullAway.Init") // MpscQueue's constructor sets the chunk.
  abstract static class Producer<E> extends BeforeProducer<E> {
    /** The next index to claim, with the RESIZING and CLOSED bits. */
    volatile long producerIndex;

    /** Any index below this has room, in the queue and in the chunk. It may lag, or step back. */
    long producerLimit;

    /** The index of the first element of {@link #producerChunk}. Changes only under RESIZING. */
    volatile long producerChunkStart;

    /** The newest chunk. Changes only under RESIZING. */
    volatile @Nullable Object[] producerChunk;
  }

  abstract static class BeforeConsumer<E> extends Producer<E> {
    int bGap;
    long b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13;
  }

  @SuppressWarnings("NullAway.Init") // MpscQueue's constructor sets the chunk.
  abstract static class Consumer<E> extends BeforeConsumer<E> {
    /** The next index to remove. Every slot below it has been cleared. */
    long consumerIndex;

    /** A producer index that the consumer has acquired, without its bits. Private to it. */
    long consumerLimit;

    /**
     * The latest {@link #consumerIndex} that a full fence has followed. Private to the consumer.
     */
    long fencedIndex;

    /** Holds the element at {@link #consumerIndex}, or the JUMP that leads to it. */
    @Nullable Object[] consumerChunk;

    /** Whether {@link #consumerIndex} is stored as a volatile. Set at construction. */
    boolean volatileConsumerIndex;

    /** The state of {@link Pacing}. Private to the consumer. */
    int pacing;

    /** How often a consumer has begun to wait for a slot. Two that wait at once see it move. */
    volatile int consumerWaits;

    /** Whether a second consumer has been noticed. */
    volatile boolean corrupt;
  }

  abstract static class Padded<E> extends Consumer<E> {
    byte cGap0, cGap1;
    int cGap;
    long c0, c1, c2, c3, c4, c5, c6, c7;
  }
}
