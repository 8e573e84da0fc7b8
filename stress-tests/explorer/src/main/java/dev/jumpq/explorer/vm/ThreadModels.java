package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.ThreadPrimitives.INTERRUPTED;
import static dev.jumpq.explorer.vm.ThreadPrimitives.NOTIFIED;
import static dev.jumpq.explorer.vm.ThreadPrimitives.PERMIT;
import static dev.jumpq.explorer.vm.ThreadPrimitives.WAIT_SET;

import dev.jumpq.explorer.vm.Models.Replaces;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The {@link Models} of parking, waiting, interrupts and time. */
final class ThreadModels {
  private ThreadModels() {}

  @Replaces({"jdk/internal/misc/Unsafe.park(ZJ)", "sun/misc/Unsafe.park(ZJ)"})
  static void park(Object unsafe, boolean absolute, long time) {
    if (ThreadPrimitives.backingOff()) {
      return;
    }
    Thread me = Thread.currentThread();
    long nanos = absolute ? TimeUnit.MILLISECONDS.toNanos(time - currentTimeMillis()) : time;
    if (isInterrupted(me)) {
      ThreadPrimitives.tryTake(me, PERMIT);
    } else if (ThreadPrimitives.spuriously()) {
      return;
    } else if ((!absolute && time == 0) || nanos >= ThreadPrimitives.LEAP_NANOS) {
      ThreadPrimitives.take(me, PERMIT);
    } else if (!ThreadPrimitives.tryTake(me, PERMIT)) {
      ThreadPrimitives.passTime(nanos);
    }
  }

  @Replaces({
    "jdk/internal/misc/Unsafe.unpark(Ljava/lang/Object;)",
    "sun/misc/Unsafe.unpark(Ljava/lang/Object;)"
  })
  static void unpark(Object unsafe, Object thread) {
    ThreadPrimitives.swap(thread, PERMIT, 1);
  }

  @Replaces("java/lang/Thread.interrupt()")
  static void interrupt(Thread thread) {
    ThreadPrimitives.swap(thread, INTERRUPTED, 1);
    ThreadPrimitives.swap(thread, PERMIT, 1);
    ThreadPrimitives.swap(thread, NOTIFIED, 1);
  }

  @Replaces("java/lang/Thread.isInterrupted()")
  static boolean isInterrupted(Thread thread) {
    return ThreadPrimitives.get(thread, INTERRUPTED) != 0;
  }

  @Replaces("java/lang/Thread.interrupted()")
  static boolean interrupted() {
    return ThreadPrimitives.tryTake(Thread.currentThread(), INTERRUPTED);
  }

  @Replaces("java/lang/Thread.sleep(J)")
  static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  @Replaces("java/lang/Thread.sleep(Ljava/time/Duration;)")
  static void sleep(Duration duration) throws InterruptedException {
    sleep(Math.max(0, duration.toMillis()), 0);
  }

  @Replaces("java/lang/Thread.sleep(JI)")
  static void sleep(long millis, int nanos) throws InterruptedException {
    long timeout = timeout(millis);
    if (timeout >= ThreadPrimitives.LEAP_NANOS) {
      ThreadPrimitives.take(Thread.currentThread(), INTERRUPTED);
      throw new InterruptedException("sleep interrupted");
    } else if (interrupted()) {
      throw new InterruptedException("sleep interrupted");
    }
    ThreadPrimitives.passTime(timeout + nanos);
  }

  private static long timeout(long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  @Replaces("java/lang/System.currentTimeMillis()")
  static long currentTimeMillis() {
    return System.nanoTime() / 1_000_000;
  }

  /** The wait set is a mask of thread indexes, which the monitor guards. */
  @Replaces("java/lang/Object.wait(J)")
  static void await(Object monitor, long millis) throws InterruptedException {
    long timeout = timeout(millis);
    int holds = requireHeld(monitor);
    Thread me = Thread.currentThread();
    long bit = 1L << ThreadPrimitives.threadIndex();
    ThreadPrimitives.tryTake(me, NOTIFIED);
    if (interrupted()) {
      throw new InterruptedException();
    }
    ThreadPrimitives.swap(monitor, WAIT_SET, ThreadPrimitives.get(monitor, WAIT_SET) | bit);
    ThreadPrimitives.exit(monitor, holds);
    boolean timed = timeout != 0 && timeout < ThreadPrimitives.LEAP_NANOS;
    boolean spurious = ThreadPrimitives.spuriously();
    if (!timed && !spurious) {
      ThreadPrimitives.take(me, NOTIFIED);
    }
    ThreadPrimitives.enter(monitor, holds);
    long waiting = ThreadPrimitives.get(monitor, WAIT_SET);
    if ((waiting & bit) != 0) {
      ThreadPrimitives.swap(monitor, WAIT_SET, waiting & ~bit);
      if (interrupted()) {
        throw new InterruptedException();
      } else if (timed && !spurious) {
        ThreadPrimitives.passTime(timeout);
      }
    }
  }

  @Replaces("java/lang/Object.notify()")
  static void wakeOne(Object monitor) {
    requireHeld(monitor);
    long waiting = ThreadPrimitives.get(monitor, WAIT_SET);
    if (waiting != 0) {
      long rest = waiting;
      for (int skipped = ThreadPrimitives.pick(Long.bitCount(waiting)); skipped > 0; skipped--) {
        rest &= rest - 1;
      }
      wake(monitor, waiting, Long.lowestOneBit(rest));
    }
  }

  @Replaces("java/lang/Object.notifyAll()")
  static void wakeAll(Object monitor) {
    requireHeld(monitor);
    long waiting = ThreadPrimitives.get(monitor, WAIT_SET);
    if (waiting != 0) {
      wake(monitor, waiting, waiting);
    }
  }

  private static void wake(Object monitor, long waiting, long woken) {
    ThreadPrimitives.swap(monitor, WAIT_SET, waiting & ~woken);
    for (long rest = woken; rest != 0; rest &= rest - 1) {
      ThreadPrimitives.swap(ThreadPrimitives.thread(Long.numberOfTrailingZeros(rest)), NOTIFIED, 1);
    }
  }

  private static int requireHeld(Object monitor) {
    int holds = ThreadPrimitives.holdCount(monitor);
    if (holds == 0) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
    return holds;
  }

  @Replaces("java/lang/Thread.holdsLock(Ljava/lang/Object;)")
  static boolean holdsLock(Object monitor) {
    return ThreadPrimitives.holdCount(monitor) > 0;
  }
}
