package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Producers offer as fast as they can, beside the consumer, which is JMH's thread. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public abstract class Streaming extends Axes {
  /**
   * In microseconds. The short pause suits a service that minds its delay. The long one keeps the
   * consumer far behind the producers, which is where the peers are fastest.
   */
  @Param({"1", "25"})
  public int pause;

  Pipe pipe;
  Idle idle;
  Crew crew;

  @Setup
  public void start() {
    pipe = newPipe();
    idle = new Idle(pause);
    crew = new Crew(queue, Size.parse(size), idle);
    startProducers(crew, pipe);
  }

  abstract void startProducers(Crew senders, Pipe shared);

  @TearDown
  public void stop() throws InterruptedException {
    crew.stop();
  }
}
