package dev.jumpq.reports.model;

/** One part of a run that was split across machines; {@code index} counts from 1. */
public record Shard(int index, int count) {
  public static final int MAX_COUNT = 10_000;

  public Shard {
    if (index < 1 || index > count || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "shard " + index + "/" + count + " must be i/n with 1 <= i <= n <= " + MAX_COUNT);
    }
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
