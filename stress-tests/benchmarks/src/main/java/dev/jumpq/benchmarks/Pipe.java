package dev.jumpq.benchmarks;

import dev.jumpq.MpscQueue;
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
  /** The messages in one call of most benchmarks: a multiple of each length of batch. */
  static final int BLOCK = 96;

  abstract boolean offer(Message message);

  abstract @Nullable Message poll();

  /** Offers the messages from an offset on, and returns how many were taken. */
  int offerBatch(Message[] messages, int offset) {
    int next = offset;
    while (next < messages.length && offer(messages[next])) {
      next++;
    }
    return next - offset;
  }

  int drain(Sink sink, int limit) {
    int count = 0;
    for (Message message; count < limit && (message = poll()) != null; count++) {
      sink.accept(message);
    }
    return count;
  }

  /** Reads each message. */
  record Sink(Blackhole blackhole)
      implements Consumer<Message>, MessagePassingQueue.Consumer<Message> {
    @Override
    public void accept(Message message) {
      blackhole.consume(message.value());
    }
  }

  static class Plain extends Pipe {
    private final Queue<Message> queue;

    Plain(Queue<Message> queue) {
      this.queue = queue;
    }

    @Override
    final boolean offer(Message message) {
      return queue.offer(message);
    }

    @Override
    @Nullable Message poll() {
      return queue.poll();
    }
  }

  static final class Jumpq extends Plain {
    private final MpscQueue<Message> batching;

    Jumpq(MpscQueue<Message> queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int offerBatch(Message[] messages, int offset) {
      return batching.offerBatch(messages, offset, messages.length - offset);
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }

  static class JcTools extends Plain {
    final MessagePassingQueue<Message> batching;

    <Q extends Queue<Message> & MessagePassingQueue<Message>> JcTools(Q queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int offerBatch(Message[] messages, int offset) {
      int[] next = {offset};
      return batching.fill(() -> messages[next[0]++], messages.length - offset);
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }

  /** Never reads the producers' index, and so may find nothing in a queue that is not empty. */
  static final class RelaxedJcTools extends JcTools {
    <Q extends Queue<Message> & MessagePassingQueue<Message>> RelaxedJcTools(Q queue) {
      super(queue);
    }

    @Override
    @Nullable Message poll() {
      return batching.relaxedPoll();
    }
  }

  static final class Agrona extends Plain {
    private final ManyToOneConcurrentArrayQueue<Message> batching;

    Agrona(ManyToOneConcurrentArrayQueue<Message> queue) {
      super(queue);
      batching = queue;
    }

    @Override
    int drain(Sink sink, int limit) {
      return batching.drain(sink, limit);
    }
  }
}
