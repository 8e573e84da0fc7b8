package dev.jumpq.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.infra.Blackhole;

/** One thread submits bursts of new tasks, and sleeps until the last of each burst runs. */
public abstract class TaskBursts extends Aged {
  private static final int TASKS = 10_000;

  /** In the units of {@link Blackhole#consumeCPU}: 45 ns on the CPU of the published figures. */
  private static final long WORK = 29;

  private record Task(long work) implements Runnable {
    @Override
    public void run() {
      Blackhole.consumeCPU(work);
    }
  }

  abstract Executor executor();

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void execute() throws InterruptedException {
    Executor executor = executor();
    CountDownLatch done = new CountDownLatch(1);
    for (int i = 1; i < TASKS; i++) {
      executor.execute(new Task(WORK));
    }
    executor.execute(done::countDown);
    done.await();
  }
}
