package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Producers offer one message at a time as fast as they can, and the consumer polls. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class Producers extends Axes {
  @Param({"1", "2", "4"})
  public int producers;

  private Pipe pipe;
  private Crew crew;

  @Setup
  public void start() {
    Pipe shared = newPipe();
    pipe = shared;
    Crew senders = newCrew(Idle.SHARED_CORES);
    crew = senders;
    crew.start(
        producers,
        batch -> {
          for (Object message : batch.messages) {
            senders.offer(shared, message);
          }
        });
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void single(Blackhole blackhole) {
    for (int i = 0; i < Pipe.BLOCK; i++) {
      blackhole.consume(crew.poll(pipe));
    }
    crew.blockDelivered();
  }

  @TearDown
  public void stop() throws InterruptedException {
    crew.stop();
  }
}
