package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.ThreadPrimitives.ENDED;
import static dev.jumpq.explorer.vm.ThreadPrimitives.JOIN;
import static dev.jumpq.explorer.vm.ThreadPrimitives.START;
import static dev.jumpq.explorer.vm.ThreadPrimitives.STARTED;

import dev.jumpq.explorer.vm.Models.Replaces;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The {@link Models} of a thread's start and end, which order memory as JLS 17.4.4 says. */
final class ThreadLifeModels {
  private ThreadLifeModels() {}

  @Replaces("java/lang/Thread.start()")
  static void start(Thread thread) {
    start(thread, null);
  }

  /** An executor may be the thread's container, and hear of its start and end that way. */
  @Replaces("java/lang/Thread.start(Ljdk/internal/vm/ThreadContainer;)")
  static void start(Thread thread, @Nullable Object container) {
    if (ThreadPrimitives.startedEarlier(thread) || ThreadPrimitives.swap(thread, STARTED, 1) != 0) {
      throw new IllegalThreadStateException();
    }
    ThreadSlots.Slot slot = ThreadPrimitives.claimSlot(thread.getName());
    slot.thread = thread;
    if (container != null) {
      slot.container = container;
      ThreadPrimitives.tell(container, "onStart", thread);
    }
    ThreadPrimitives.raise(slot, START, 1);
  }

  @SuppressWarnings("DoNotCall") // The slot is that thread.
  static void runSlot(ThreadSlots.Slot slot) {
    ThreadPrimitives.take(slot, START, 0);
    Thread thread = Objects.requireNonNull(slot.thread);
    ThreadPrimitives.become(thread, thread.isDaemon());
    try {
      try {
        thread.run();
      } catch (Throwable e) {
        Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
        if (e instanceof AssertionError || handler instanceof ThreadGroup) {
          throw e;
        }
        handler.uncaughtException(thread, e);
      }
    } catch (Throwable e) {
      StackTraces.fail(e);
    }
    Object container = slot.container;
    if (container != null) {
      ThreadPrimitives.tell(container, "onExit", thread);
    }
    end(thread);
  }

  /** Runs one of a test's methods. */
  static void runMethod(Method method, Object receiver, Object[] arguments) {
    try {
      Primitives.call(method, receiver, arguments);
    } catch (Throwable e) {
      StackTraces.fail(e);
    }
  }

  static void end(Thread thread) {
    if (ThreadPrimitives.joinsByMonitor()) {
      synchronized (thread) {
        ThreadPrimitives.raise(thread, ENDED, 1);
        thread.notifyAll();
      }
    } else {
      ThreadPrimitives.raise(thread, ENDED, 1);
    }
    ThreadPrimitives.raise(thread, JOIN, 1);
  }

  /** The search's thread of an index, which has started. */
  static Thread at(int index) {
    Object holder = ThreadPrimitives.holderOf(index);
    return holder instanceof ThreadSlots.Slot slot
        ? Objects.requireNonNull(slot.thread)
        : (Thread) holder;
  }

  private static boolean hasStarted(Thread thread) {
    return ThreadPrimitives.startedEarlier(thread) || ThreadPrimitives.get(thread, STARTED) != 0;
  }

  @Replaces("java/lang/Thread.isAlive()")
  static boolean isAlive(Thread thread) {
    return hasStarted(thread) && !hasEnded(thread);
  }

  private static boolean hasEnded(Thread thread) {
    return ThreadPrimitives.endedEarlier(thread) || ThreadPrimitives.get(thread, ENDED) != 0;
  }

  @Replaces("java/lang/Thread.getState()")
  static Thread.State stateOf(Thread thread) {
    if (thread.equals(Thread.currentThread())) {
      return Thread.State.RUNNABLE;
    } else if (!hasStarted(thread)) {
      return Thread.State.NEW;
    }
    return hasEnded(thread) ? Thread.State.TERMINATED : ThreadPrimitives.stateOfLiveThread();
  }

  @Replaces("java/lang/Thread.join(J)")
  static void join(Thread thread, long millis) throws InterruptedException {
    joinWithin(thread, millis == 0 ? Long.MAX_VALUE : ThreadModels.timeout(millis));
  }

  @Replaces("java/lang/Thread.join(Ljava/time/Duration;)")
  static boolean join(Thread thread, Duration duration) throws InterruptedException {
    long timeout = TimeUnit.NANOSECONDS.convert(duration);
    if (!hasStarted(thread)) {
      throw new IllegalThreadStateException("Thread not started");
    } else if (timeout > 0) {
      joinWithin(thread, timeout);
    }
    return hasEnded(thread);
  }

  private static void joinWithin(Thread thread, long timeout) throws InterruptedException {
    ThreadPrimitives.noteJoin();
    if (ThreadPrimitives.joinsByMonitor()) {
      synchronized (thread) {
        while (isAlive(thread) && ThreadModels.waitWithin(thread, timeout, false)) {}
      }
    } else if (ThreadPrimitives.interruptsJoins()) {
      pollForEnd(thread, timeout);
    } else if (hasStarted(thread)
        && !ThreadPrimitives.endedEarlier(thread)
        && ThreadModels.takeWithin(thread, JOIN, timeout)) {
      ThreadPrimitives.swap(thread, JOIN, 1);
    }
  }

  private static void pollForEnd(Thread thread, long timeout) throws InterruptedException {
    boolean timed = ThreadPrimitives.lengthOf(timeout) < ThreadPrimitives.ENDLESS_NANOS;
    long start = timed ? System.nanoTime() : 0;
    while (isAlive(thread)) {
      if (ThreadModels.interrupted()) {
        throw new InterruptedException();
      } else if (timed && System.nanoTime() - start >= timeout) {
        return;
      }
    }
  }

  /** A join that no interrupt ends. */
  static void awaitEnd(Thread thread) {
    ThreadPrimitives.take(thread, JOIN, 0);
    ThreadPrimitives.swap(thread, JOIN, 1);
  }
}
