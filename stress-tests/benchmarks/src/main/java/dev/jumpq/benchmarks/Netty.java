package dev.jumpq.benchmarks;

import dev.jumpq.MpscQueue;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The executor is a Netty event loop. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the setup.
public class Netty extends TaskBursts {
  /** What Netty gives its own queue. */
  private static final int CHUNK_SIZE = 1024;

  /** The second is the queue that Netty makes for itself, from its own copy of JCTools. */
  @Param({"jumpq-unbounded", "jctools-unbounded"})
  public String queue;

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

  @Setup
  public void start() {
    loop = new Loop(queue.startsWith("jumpq"));
  }

  @Override
  Executor executor() {
    return loop;
  }

  @TearDown
  public void stop() throws InterruptedException {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
  }
}
