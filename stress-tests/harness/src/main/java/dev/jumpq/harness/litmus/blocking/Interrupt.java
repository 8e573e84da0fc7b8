package dev.jumpq.harness.litmus.blocking;

import org.jspecify.annotations.Nullable;

/**
 * One interrupt from one actor to another. jcstress runs many samples on the same threads, so the
 * target waits for the interrupt and clears it before it goes on to the next.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding only saves CPU: nothing relies on it.
final class Interrupt {
  private volatile @Nullable Thread target;
  private volatile boolean sent;

  /** Makes the calling thread the target. */
  void expect() {
    target = Thread.currentThread();
    Thread.yield(); // On hardware the interrupt would otherwise never come before the next call.
  }

  void send() {
    Thread thread;
    while ((thread = target) == null) {
      Thread.yield();
    }
    thread.interrupt();
    sent = true;
  }

  /** For the target: whether its status is set once the interrupt has been sent. Clears it. */
  boolean isPending() {
    while (!sent) {
      Thread.yield();
    }
    return Thread.interrupted();
  }
}
