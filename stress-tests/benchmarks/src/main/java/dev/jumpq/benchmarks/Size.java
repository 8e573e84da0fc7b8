package dev.jumpq.benchmarks;

import dev.jumpq.harness.BadInputException;

/** The sizes that every queue in a cell is given, as far as it takes them. */
record Size(int chunk, int capacity) {
  static final String SMALL = "64/1024";
  static final String LARGE = "1024/65536";

  /** A linked backlog of this length still fits the forks' heap. */
  private static final int LARGEST_CAPACITY = 1 << 20;

  /** Reads "chunk/capacity". Some peers round sizes up, so only powers of two compare fairly. */
  static Size parse(String text) {
    if (text.matches("\\d{1,9}/\\d{1,9}")) {
      String[] parts = text.split("/", -1);
      Size size = new Size(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
      if (size.suitsEveryQueue()) {
        return size;
      }
    }
    throw new BadInputException(
        ("size is %s, but must be CHUNK/CAPACITY in powers of two: the chunk from 2, the capacity"
                + " above the chunk and %d, and at most %d")
            .formatted(text, Pipe.BLOCK, LARGEST_CAPACITY));
  }

  private boolean suitsEveryQueue() {
    return Integer.bitCount(chunk) == 1
        && Integer.bitCount(capacity) == 1
        && chunk >= 2
        && capacity > Math.max(chunk, Pipe.BLOCK)
        && capacity <= LARGEST_CAPACITY;
  }
}
