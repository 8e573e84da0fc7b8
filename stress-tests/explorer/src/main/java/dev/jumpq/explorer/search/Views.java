package dev.jumpq.explorer.search;

/** The clocks that a {@link Frontier} tells events apart by. A set of them is a mask. */
final class Views {
  /** The last takes the place of all that there is no room for. */
  private final int[][] clocks;

  private int size;

  Views(int threads) {
    clocks = new int[Long.SIZE + 1][threads];
  }

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  boolean overflow() {
    return size > Long.SIZE;
  }

  int[] get(int view) {
    return clocks[view];
  }

  /** Adds a copy of a clock, and returns it. */
  int[] add(int[] clock) {
    int[] copy = clocks[Math.min(size++, Long.SIZE)];
    Event.copy(copy, clock);
    return copy;
  }

  long holding(Event event) {
    long holding = 0;
    for (int view = 0; view < size; view++) {
      holding |= clocks[view][event.thread] >= event.index ? 1L << view : 0;
    }
    return holding;
  }
}
