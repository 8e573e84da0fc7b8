package dev.jumpq.harness.process;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Whether the user has pressed Ctrl-C. Long loops ask, and then hand in what they have. */
public final class Interruption {
  private static final CountDownLatch REQUESTED = new CountDownLatch(1);

  private Interruption() {}

  public static void request() {
    REQUESTED.countDown();
  }

  public static boolean requested() {
    return REQUESTED.getCount() == 0;
  }

  /** Why work was left undone, for a command that stops on Ctrl-C or at its budget. */
  public static String whyStopped() {
    return requested() ? "the run was interrupted" : "the budget ran out";
  }

  /** A terminal signals parent and child at once, and the child may die before we hear of it. */
  static boolean arrivesShortly() throws InterruptedException {
    return REQUESTED.await(300, TimeUnit.MILLISECONDS);
  }
}
