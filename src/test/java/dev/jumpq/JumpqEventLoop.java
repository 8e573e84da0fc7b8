package dev.jumpq;

import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.util.concurrent.Executor;

class JumpqEventLoop extends SingleThreadIoEventLoop {
  private final MpscQueue<Runnable> tasks;

  JumpqEventLoop(IoEventLoopGroup group, Executor executor, IoHandlerFactory io) {
    this(group, executor, io, MpscQueue.unbounded(1024));
  }

  private JumpqEventLoop(
      IoEventLoopGroup group, Executor executor, IoHandlerFactory io, MpscQueue<Runnable> tasks) {
    super(group, executor, io, tasks, MpscQueue.unbounded(16), RejectedExecutionHandlers.reject());
    this.tasks = tasks;
  }

  @Override
  protected boolean confirmShutdown() {
    if (isShutdown()) {
      tasks.close(); // Netty now runs its tasks for the last time.
    }
    return super.confirmShutdown();
  }
}
