package dev.jumpq.benchmarks;

import dev.jumpq.MpscQueue;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One thread submits bursts of tasks to a Netty event loop, and waits until each burst has run. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the setup.
public class Netty {
  private static final int TASKS = 10_000;

  /** What Netty gives its own queue. */
  private static final int CHUNK_SIZE = 1024;

  /** The second is the queue that Netty makes for itself, from its own copy of JCTools. */
  @Param({"jumpq-unbounded", "jctools-unbounded"})
  public String queue;

  private final AtomicLong burstsRun = new AtomicLong();
  private final Runnable task = Netty::doNothing;
  private final Runnable lastTask = burstsRun::incrementAndGet;
  private SingleThreadIoEventLoop loop;

  private static final class Loop extends SingleThreadIoEventLoop {
    Loop(boolean ours) {
      super(
          null,
          new ThreadPerTaskExecutor(new DefaultThreadFactory("loop", true)),
          NioIoHandler.newFactory(),
          taskQueue(ours),
          taskQueue(ours),
          RejectedExecutionHandlers.reject());
    }

    private static Queue<Runnable> taskQueue(boolean ours) {
      return ours ? MpscQueue.unbounded(CHUNK_SIZE) : newTaskQueue0(Integer.MAX_VALUE);
    }
  }

  private static void doNothing() {}

  @Setup
  public void start() {
    loop = new Loop(queue.startsWith("jumpq"));
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void execute() {
    long before = burstsRun.get();
    for (int i = 1; i < TASKS; i++) {
      loop.execute(task);
    }
    loop.execute(lastTask);
    for (int failures = 0; burstsRun.get() == before; ) {
      failures = Idle.SHARED_CORES.idle(failures);
    }
  }

  @TearDown
  public void stop() throws InterruptedException {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
  }
}
