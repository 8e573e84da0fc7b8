package dev.jumpq;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** A call on a thread of its own. The test's time-out ends one that never returns. */
final class Call<T> {
  final Thread thread;
  private final FutureTask<T> task;

  private Call(Callable<T> body) {
    task = new FutureTask<>(body);
    thread = new Thread(task);
    thread.setDaemon(true);
  }

  static <T> Call<T> start(Callable<T> body) {
    Call<T> call = new Call<>(body);
    call.thread.start();
    return call;
  }

  /** Returns once the call is asleep in the queue. */
  static <T> Call<T> parkedIn(Object queue, Callable<T> body) throws InterruptedException {
    Call<T> call = start(body);
    while (LockSupport.getBlocker(call.thread) != queue
        || call.thread.getState() == Thread.State.RUNNABLE) {
      if (call.task.isDone()) {
        throw new AssertionError("The call did not wait: " + call.task);
      }
      Thread.sleep(1);
    }
    return call;
  }

  static <E> Call<E> parkedPut(MpscBlockingQueue<E> queue, E element) throws InterruptedException {
    return parkedIn(
        queue,
        () -> {
          queue.put(element);
          return element;
        });
  }

  /** Waits for the call, and returns or throws what it did. */
  T result() throws Exception {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
