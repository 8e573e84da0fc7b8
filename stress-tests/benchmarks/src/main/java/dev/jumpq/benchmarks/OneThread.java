package dev.jumpq.benchmarks;

import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One thread is both producer and consumer: the cost of the instructions, without contention. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class OneThread extends Axes {
  /** The axis that single messages lack. */
  @State(Scope.Thread)
  public static class Batches {
    @Param({"4", "32"})
    public int length;
  }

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
    pass(pipe, Pipe.BLOCK, blackhole);
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void batch(Batches batches) {
    int length = batches.length;
    for (int passed = 0; passed < Pipe.BLOCK; passed += length) {
      Message[] messages = Message.batch(length);
      for (int sent = 0; sent < length; ) {
        sent += pipe.offerBatch(messages, sent);
      }
      for (int received = 0; received < length; ) {
        received += pipe.drain(sink, length - received);
      }
    }
  }

  static void pass(Pipe pipe, int count, Blackhole blackhole) {
    for (int i = 0; i < count; i++) {
      pipe.offer(new Message(i));
    }
    for (int i = 0; i < count; i++) {
      blackhole.consume(Objects.requireNonNull(pipe.poll(), "a message was lost").value());
    }
  }
}
