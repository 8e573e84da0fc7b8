package dev.jumpq.benchmarks;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Producers put and the consumer takes, so each side sleeps when it runs ahead. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and runs the setup.
public class Blocking extends Aged {
  @Param({
    "jumpq-unbounded",
    "jumpq-bounded",
    "jumpq-growable",
    "jumpq-fixed",
    "jctools-blocking",
    "jdk-linked",
    "jdk-array"
  })
  public String queue;

  @Param({Size.SMALL, Size.LARGE})
  public String size;

  @Param({"1", "3"})
  public int producers;

  private BlockingQueue<Message> blocking;
  private Crew crew;

  @Setup
  public void start() {
    BlockingQueue<Message> shared = Contender.blocking(queue, Size.parse(size));
    blocking = shared;
    crew = new Crew(queue, Size.parse(size), Idle.BRIEF);
    boolean lacksPut = Contender.lacksPut(queue);
    crew.start(
        producers,
        () -> {
          for (int i = 0; i < Pipe.BLOCK; i++) {
            Message message = new Message(i);
            if (lacksPut) {
              retryOffer(shared, message);
            } else {
              shared.put(message);
            }
          }
        });
  }

  /** It sleeps between attempts: spinning or yielding costs JCTools up to six times as much. */
  private static void retryOffer(BlockingQueue<Message> blocking, Message message)
      throws InterruptedException {
    while (!blocking.offer(message)) {
      LockSupport.parkNanos(1_000);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void handOff(Blackhole blackhole) throws InterruptedException {
    for (int i = 0; i < Pipe.BLOCK; i++) {
      blackhole.consume(blocking.take().value());
    }
    crew.blockDelivered();
  }

  @TearDown
  public void stop() throws InterruptedException {
    crew.stop();
  }
}
