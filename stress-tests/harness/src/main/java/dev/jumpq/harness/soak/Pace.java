package dev.jumpq.harness.soak;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread's random rhythm. Naps matter most: a thread that wakes takes the CPU from another at
 * an arbitrary instruction, thousands of times a second, and that holds narrow races open.
 */
final class Pace {
  static final int LARGEST_BATCH = 40;

  private static final int LONGEST_NAP_NANOS = 60_000;

  public record Rhythm(boolean yields, int spins, int burstsBetweenRests, boolean hot) {}

  private final SplittableRandom random;
  private final Rhythm rhythm;
  private final int longestBurst;
  private int idleSpins;

  Pace(Rhythm rhythm, SplittableRandom random) {
    this.rhythm = rhythm;
    this.random = random;
    longestBurst = 8 << random.nextInt(8);
  }

  /** How many calls to make before the next {@link #breathe}. */
  int burst() {
    return random.nextInt(1, longestBurst);
  }

  int batch() {
    return random.nextInt(1, random.nextBoolean() ? 5 : LARGEST_BATCH);
  }

  /** Short enough to expire, at any point of a call from its first step to its sleep. */
  long timeoutNanos() {
    return shortTime(LONGEST_NAP_NANOS);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A thread calls this after each burst. */
  void breathe() {
    if (random.nextInt(rhythm.burstsBetweenRests()) == 0) {
      rest();
    } else {
      spin(64);
    }
  }

  /** A thread calls this when a call moved nothing, or while it waits for another thread. */
  void idle() {
    if (++idleSpins < rhythm.spins()) {
      Thread.onSpinWait();
      return;
    }
    idleSpins = 0;
    rest();
  }

  @SuppressWarnings("ThreadPriorityCheck") // It varies the schedule: nothing relies on it.
  private void rest() {
    if (rhythm.yields()) {
      Thread.yield();
    } else {
      nap();
    }
  }

  /** A thread calls this when a call moved an element. */
  void busy() {
    idleSpins = 0;
  }

  void nap() {
    LockSupport.parkNanos(random.nextInt(1, LONGEST_NAP_NANOS));
  }

  /** Keeps the CPU for a random time. */
  void spin(long mostNanos) {
    long end = System.nanoTime() + shortTime(mostNanos);
    while (System.nanoTime() - end < 0) {
      Thread.onSpinWait();
    }
  }

  /** From 1 to {@code mostNanos}, with each power of two about as likely as any other. */
  private long shortTime(long mostNanos) {
    return (long) Math.pow((double) mostNanos, random.nextDouble());
  }
}
