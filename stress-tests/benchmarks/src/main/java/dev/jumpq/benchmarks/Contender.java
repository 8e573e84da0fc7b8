package dev.jumpq.benchmarks;

import dev.jumpq.MpscBlockingQueue;
import dev.jumpq.MpscQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.queues.MpscBlockingConsumerArrayQueue;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.jctools.queues.MpscGrowableArrayQueue;
import org.jctools.queues.MpscUnboundedArrayQueue;
import org.jctools.queues.MpscUnboundedXaddArrayQueue;

/** Builds the queues by name. The names that start with "jumpq" are ours. */
final class Contender {
  private Contender() {}

  static Pipe pipe(String name, Size size) {
    int chunk = size.chunk();
    int capacity = size.capacity();
    return switch (name) {
      case "jumpq-unbounded" -> new Pipe.Jumpq(MpscQueue.unbounded(chunk));
      case "jumpq-bounded" -> new Pipe.Jumpq(MpscQueue.bounded(chunk, capacity));
      case "jumpq-growable" -> new Pipe.Jumpq(MpscQueue.growable(chunk, capacity));
      case "jumpq-fixed" -> new Pipe.Jumpq(MpscQueue.fixed(capacity));
      case "jctools-unbounded" -> new Pipe.JcTools(new MpscUnboundedArrayQueue<>(chunk));
      case "jctools-bounded" -> new Pipe.JcTools(new MpscChunkedArrayQueue<>(chunk, capacity));
      case "jctools-growable" -> new Pipe.JcTools(new MpscGrowableArrayQueue<>(chunk, capacity));
      case "jctools-fixed" -> new Pipe.JcTools(new MpscArrayQueue<>(capacity));
      case "jctools-xadd-unbounded" -> new Pipe.JcTools(new MpscUnboundedXaddArrayQueue<>(chunk));
      case "jctools-relaxed-fixed" -> new Pipe.RelaxedJcTools(new MpscArrayQueue<>(capacity));
      case "jctools-relaxed-unbounded" ->
          new Pipe.RelaxedJcTools(new MpscUnboundedArrayQueue<>(chunk));
      case "agrona" -> new Pipe.Agrona(new ManyToOneConcurrentArrayQueue<>(capacity));
      case "disruptor" -> new DisruptorPipe(capacity);
      case "jdk-linked-unbounded" -> new Pipe.Plain(new ConcurrentLinkedQueue<>());
      default -> throw new IllegalArgumentException("No queue is named " + name);
    };
  }

  static <E> BlockingQueue<E> blocking(String name, Size size) {
    int chunk = size.chunk();
    int capacity = size.capacity();
    return switch (name) {
      case "jumpq-unbounded" -> MpscBlockingQueue.unbounded(chunk);
      case "jumpq-bounded" -> MpscBlockingQueue.bounded(chunk, capacity);
      case "jumpq-growable" -> MpscBlockingQueue.growable(chunk, capacity);
      case "jumpq-fixed" -> MpscBlockingQueue.fixed(capacity);
      case "jctools-blocking" -> new MpscBlockingConsumerArrayQueue<>(capacity);
      case "jdk-linked" -> new LinkedBlockingQueue<>(capacity);
      case "jdk-array" -> new ArrayBlockingQueue<>(capacity);
      default -> throw new IllegalArgumentException("No blocking queue is named " + name);
    };
  }

  /** JCTools' blocking queue throws from {@code put}, so its producers retry {@code offer}. */
  static boolean lacksPut(String name) {
    return name.equals("jctools-blocking");
  }

  static boolean isUnbounded(String name) {
    return name.endsWith("-unbounded");
  }
}
