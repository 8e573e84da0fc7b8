package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Producers offer batches as fast as they can, and the consumer drains. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class BatchProducers extends Axes {
  @Param("1")
  public int producers;

  private Pipe pipe;
  private Crew crew;
  private Pipe.Sink sink;

  @Setup
  public void start(Blackhole blackhole) {
    sink = new Pipe.Sink(blackhole);
    Pipe shared = newPipe();
    pipe = shared;
    Crew senders = newCrew(Idle.SHARED_CORES);
    crew = senders;
    crew.start(
        producers,
        batch -> {
          for (int sent = 0, failures = 0; sent < Pipe.BLOCK && !senders.isStopped(); ) {
            int count = shared.offerBatch(batch, sent);
            failures = count == 0 ? Idle.SHARED_CORES.idle(failures) : 0;
            sent += count;
          }
        });
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void batch() {
    for (int received = 0, failures = 0; received < Pipe.BLOCK; ) {
      int count = pipe.drain(sink, Pipe.BLOCK - received);
      failures = count == 0 ? Idle.SHARED_CORES.idle(failures) : 0;
      received += count;
    }
    crew.blockDelivered();
  }

  @TearDown
  public void stop() throws InterruptedException {
    crew.stop();
  }
}
