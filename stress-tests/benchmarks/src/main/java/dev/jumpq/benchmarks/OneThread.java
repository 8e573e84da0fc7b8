package dev.jumpq.benchmarks;

import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** One thread is both producer and consumer: the cost of the instructions, without contention. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class OneThread extends Axes {
  private final Pipe.Batch batch = new Pipe.Batch();
  private Pipe pipe;
  private Pipe.Sink sink;

  @Setup
  public void setUp(Blackhole blackhole) {
    pipe = newPipe();
    sink = new Pipe.Sink(blackhole);
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void single(Blackhole blackhole) {
    pass(pipe, batch.messages[0], Pipe.BLOCK, blackhole);
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void batch() {
    for (int sent = 0; sent < Pipe.BLOCK; ) {
      sent += pipe.offerBatch(batch, sent);
    }
    for (int received = 0; received < Pipe.BLOCK; ) {
      received += pipe.drain(sink, Pipe.BLOCK - received);
    }
  }

  static void pass(Pipe pipe, Object message, int count, Blackhole blackhole) {
    for (int i = 0; i < count; i++) {
      pipe.offer(message);
    }
    for (int i = 0; i < count; i++) {
      blackhole.consume(Objects.requireNonNull(pipe.poll(), "a message was lost"));
    }
  }
}
