package dev.jumpq.benchmarks;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.MultiProducerSequencer;
import com.lmax.disruptor.Sequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Disruptor's sequencer over a ring of references, which are cleared as a queue's are. */
final class DisruptorPipe extends Pipe {
  private final MultiProducerSequencer sequencer;
  private final Sequence consumed = new Sequence();
  private final @Nullable Object[] ring;

  DisruptorPipe(int capacity) {
    ring = new Object[capacity];
    sequencer = new MultiProducerSequencer(capacity, new BusySpinWaitStrategy());
    sequencer.addGatingSequences(consumed);
  }

  @Override
  boolean offer(Object message) {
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
  int offerBatch(Batch batch, int offset) {
    int count = BLOCK - offset;
    try {
      long last = sequencer.tryNext(count);
      long first = last - count + 1;
      for (int i = 0; i < count; i++) {
        ring[slot(first + i)] = batch.messages[offset + i];
      }
      sequencer.publish(first, last);
      return count;
    } catch (InsufficientCapacityException full) {
      return 0;
    }
  }

  @Override
  @Nullable Object poll() {
    long next = consumed.get() + 1;
    if (!sequencer.isAvailable(next)) {
      return null;
    }
    Object message = remove(next);
    consumed.set(next);
    return message;
  }

  @Override
  int drain(Sink sink, int limit) {
    long before = consumed.get();
    long last = sequencer.getHighestPublishedSequence(before + 1, before + limit);
    for (long sequence = before + 1; sequence <= last; sequence++) {
      sink.accept(remove(sequence));
    }
    consumed.set(last);
    return (int) (last - before);
  }

  private Object remove(long sequence) {
    Object message = Objects.requireNonNull(ring[slot(sequence)]);
    ring[slot(sequence)] = null;
    return message;
  }

  private int slot(long sequence) {
    return (int) sequence & (ring.length - 1);
  }
}
