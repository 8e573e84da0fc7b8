package dev.jumpq.benchmarks;

import dev.jumpq.MpscQueue;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;
import org.jctools.queues.MessagePassingQueue;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One face for every queue, with its own batch calls where it has them. A fork loads only one kind,
 * so the calls are inlined.
 */
abstract class Pipe {
  /** The messages in a batch, and in one call of most benchmarks. */
  static final int BLOCK = 100;

  abstract boolean offer(Object message);

  abstract @Nullable Object poll();

  /** Offers the batch's messages from an offset on, and returns how many were taken. */
  int offerBatch(Batch batch, int offset) {
    int next = offset;
    while (next < BLOCK && offer(batch.messages[next])) {
      next++;
    }
    return next - offset;
  }

  int drain(Sink sink, int limit) {
    int count = 0;
    for (Object message; count < limit && (message = poll()) != null; count++) {
      sink.accept(message);
    }
    return count;
  }

  /** One producer's messages, made in advance. */
  static final class Batch implements MessagePassingQueue.Supplier<Object> {
    final Object[] messages = new Object[BLOCK];
    private int cursor;

    Batch() {
      Arrays.setAll(messages, i -> new Object());
    }

    @Override
    public Object get() {
      return messages[cursor++];
    }
  }

  record Sink(Blackhole blackhole)
      implements Consumer<Object>, MessagePassingQueue.Consumer<Object> {
    @Override
    public void accept(Object message) {
      blackhole.consume(message);
    }
  }

  static class Plain extends Pipe {
    private final Queue<Object> queue;

    Plain(Queue<Object> queue) {
      this.queue = queue;
    }

    @Override
    final boolean offer(Object message) {
      return queue.offer(message);
    }

    @Override
    @Nullable Object poll() {
      return queue.poll();
    }
  }

  static final class Jumpq extends Plain {
    private final MpscQueue<Object> batching;

    Jumpq(MpscQueue<Object> queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int offerBatch(Batch batch, int offset) {
      return batching.offerBatch(batch.messages, offset, BLOCK - offset);
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }

  static class JcTools extends Plain {
    final MessagePassingQueue<Object> batching;

    <Q extends Queue<Object> & MessagePassingQueue<Object>> JcTools(Q queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int offerBatch(Batch batch, int offset) {
      batch.cursor = offset;
      return batching.fill(batch, BLOCK - offset);
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }

  /** Never reads the producers' index, and so may find nothing in a queue that is not empty. */
  static final class RelaxedJcTools extends JcTools {
    <Q extends Queue<Object> & MessagePassingQueue<Object>> RelaxedJcTools(Q queue) {
      super(queue);
    }

    @Override
    @Nullable Object poll() {
      return batching.relaxedPoll();
    }
  }

  static final class Agrona extends Plain {
    private final ManyToOneConcurrentArrayQueue<Object> batching;

    Agrona(ManyToOneConcurrentArrayQueue<Object> queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }
}
