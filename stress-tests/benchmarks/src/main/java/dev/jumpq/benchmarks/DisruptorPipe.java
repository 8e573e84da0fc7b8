package dev.jumpq.benchmarks;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.MultiProducerSequencer;
import com.lmax.disruptor.Sequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The Disruptor's sequencer over a ring of references, which are cleared as a queue's are. Like its
 * event processor, the consumer frees a run of slots at a time.
 */
final class DisruptorPipe extends Pipe {
  // Places in cursor, away from the cache lines of its neighbours.
  private static final int NEXT = 16;
  private static final int RUN_END = 17;

  private final long[] cursor = new long[34];
  private final MultiProducerSequencer sequencer;
  private final Sequence consumed = new Sequence();
  private final @Nullable Message[] ring;

  DisruptorPipe(int capacity) {
    ring = new Message[capacity];
    sequencer = new MultiProducerSequencer(capacity, new BusySpinWaitStrategy());
    sequencer.addGatingSequences(consumed);
  }

  @Override
  boolean offer(Message message) {
    try {
      long sequence = sequencer.tryNext();
      ring[slot(sequence)] = message;
      sequencer.publish(sequence);
      return true;
    } catch (InsufficientCapacityException full) {
      return false;
    }
  }

  @Override
  int offerBatch(Message[] messages, int offset) {
    int count = messages.length - offset;
    try {
      long last = sequencer.tryNext(count);
      long first = last - count + 1;
      for (int i = 0; i < count; i++) {
        ring[slot(first + i)] = messages[offset + i];
      }
      sequencer.publish(first, last);
      return count;
    } catch (InsufficientCapacityException full) {
      return 0;
    }
  }

  @Override
  @Nullable Message poll() {
    long next = cursor[NEXT];
    if (next == runEnd(next)) {
      return null;
    }
    Message message = remove(next);
    advance(next + 1);
    return message;
  }

  @Override
  int drain(Sink sink, int limit) {
    long first = cursor[NEXT];
    long end = Math.min(runEnd(first), first + limit);
    for (long sequence = first; sequence < end; sequence++) {
      sink.accept(remove(sequence));
    }
    if (end > first) {
      advance(end);
    }
    return (int) (end - first);
  }

  private long runEnd(long next) {
    if (next == cursor[RUN_END]) {
      cursor[RUN_END] = sequencer.getHighestPublishedSequence(next, next + BLOCK - 1) + 1;
    }
    return cursor[RUN_END];
  }

  private void advance(long next) {
    cursor[NEXT] = next;
    if (next == cursor[RUN_END]) {
      consumed.set(next - 1);
    }
  }

  private Message remove(long sequence) {
    Message message = Objects.requireNonNull(ring[slot(sequence)]);
    ring[slot(sequence)] = null;
    return message;
  }

  private int slot(long sequence) {
    return (int) sequence & (ring.length - 1);
  }
}
