package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** A backlog builds up to the capacity, across many chunks, and is then drained. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class Burst extends Axes {
  /** A multiple of every capacity up to itself. */
  private static final int MESSAGES = 1 << 16;

  private Pipe pipe;
  private int backlog;

  @Setup
  public void setUp() {
    pipe = newPipe();
    backlog = Math.min(Size.parse(size).capacity(), MESSAGES);
  }

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void fillAndDrain(Blackhole blackhole) {
    for (int sent = 0; sent < MESSAGES; sent += backlog) {
      OneThread.pass(pipe, backlog, blackhole);
    }
  }
}
