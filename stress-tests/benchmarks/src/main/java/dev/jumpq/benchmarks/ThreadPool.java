package dev.jumpq.benchmarks;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The executor is a {@link ThreadPoolExecutor}, whose queue has room for a whole burst. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and runs the setup.
public class ThreadPool extends TaskBursts {
  @Param({"jumpq-unbounded", "jumpq-fixed", "jdk-linked", "jdk-array"})
  public String queue;

  @Param({"1", "2"})
  public int threads;

  private ThreadPoolExecutor pool;

  @Setup
  public void start() {
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            Contender.blocking(queue, Size.parse(Size.LARGE)));
  }

  @Override
  Executor executor() {
    return pool;
  }

  @TearDown
  public void stop() {
    pool.shutdownNow();
  }
}
