package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/** Producers offer one message at a time, and the consumer polls. */
public class Producers extends Streaming {
  @Param({"1", "3"})
  public int producers;

  @Override
  void startProducers(Crew senders, Pipe shared) {
    senders.start(
        producers,
        () -> {
          for (int i = 0; i < Pipe.BLOCK; i++) {
            senders.offer(shared, new Message(i));
          }
        });
  }

  @Benchmark
  @OperationsPerInvocation(Pipe.BLOCK)
  public void single(Blackhole blackhole) {
    for (int i = 0; i < Pipe.BLOCK; i++) {
      Message message;
      for (int failures = 0; (message = pipe.poll()) == null; ) {
        failures = idle.pause(failures);
      }
      blackhole.consume(message.value());
    }
    crew.blockDelivered();
  }
}
