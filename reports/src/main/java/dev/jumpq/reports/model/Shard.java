package dev.jumpq.reports.model;

import java.util.List;
import java.util.stream.IntStream;

/** One part of a run that was split across machines; {@code index} counts from 1. */
public record Shard(int index, int count) {
  public static final int MAX_COUNT = 10_000;

  public Shard {
    if (index < 1 || index > count || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "shard " + index + "/" + count + " must be i/n with 1 <= i <= n <= " + MAX_COUNT);
    }
  }

  /** Whether the item with this number, which may be a hash, falls to this shard. */
  public boolean holds(int number) {
    return Math.floorMod(number, count) == index - 1;
  }

  /** Its part of the items. They are dealt out like cards, since neighbours tend to cost alike. */
  public <T> List<T> partOf(List<T> all) {
    return IntStream.range(0, all.size()).filter(this::holds).mapToObj(all::get).toList();
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
