package dev.jumpq.harness.process;

import java.time.Duration;

/** A moment on this JVM's monotonic clock. */
public record Deadline(long nanoTime) {
  public static Deadline after(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  /** From the wall clock, which a parent and its child share. */
  public static Deadline atEpochMillis(long millis) {
    return after(Duration.ofMillis(millis - System.currentTimeMillis()));
  }

  public long epochMillis() {
    return System.currentTimeMillis() + left().toMillis();
  }

  public boolean passed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  /** Never negative. */
  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanoTime - System.nanoTime()));
  }

  /** The part of what is left that falls to {@code weight} out of {@code total}. */
  public Duration share(double weight, double total) {
    return Duration.ofNanos((long) (left().toNanos() * Math.min(1, weight / total)));
  }
}
