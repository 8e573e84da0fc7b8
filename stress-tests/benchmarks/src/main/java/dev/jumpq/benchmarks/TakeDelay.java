package dev.jumpq.benchmarks;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The delay from offer to take, with a producer that sleeps between bursts. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and runs the setup.
public class TakeDelay extends SteadyTraffic {
  @Param({"jumpq-unbounded", "jctools-blocking", "jdk-linked", "jdk-array"})
  public String queue;

  /** A queue may wait in another way once it has seen a run of messages. */
  @Param({"1", "32"})
  public int burst;

  private BlockingQueue<Message> blocking;

  @Setup
  public void start() {
    blocking = Contender.blocking(queue, SIZE);
    send(new Pipe.Plain(blocking), burst, SteadyTraffic::sleep);
  }

  @Benchmark
  public void receive(Delays delays) throws InterruptedException {
    delays.record(blocking.take());
  }
}
