package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Producers offer batches, and the consumer drains. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class BatchProducers extends Streaming {
  @Param("1")
  public int producers;

  @Param("32")
  public int length;

  private Pipe.Sink sink;

  @Setup
  public void createSink(Blackhole blackhole) {
    sink = new Pipe.Sink(blackhole);
  }

  @Override
  void startProducers(Crew senders, Pipe shared) {
    int batchLength = length;
    senders.start(
        producers,
        () -> {
          for (int sent = 0; sent < Pipe.BLOCK; sent += batchLength) {
            senders.offerAll(shared, Message.batch(batchLength));
          }
        });
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void batch() {
    for (int received = 0, failures = 0; received < Pipe.BLOCK; ) {
      int count = pipe.drain(sink, Pipe.BLOCK - received);
      failures = count == 0 ? idle.pause(failures) : 0;
      received += count;
    }
    crew.blockDelivered();
  }
}
