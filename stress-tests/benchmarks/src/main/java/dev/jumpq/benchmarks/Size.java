package dev.jumpq.benchmarks;

/** The sizes that every queue in a cell is given, as far as it takes them. */
record Size(int chunk, int capacity) {
  static final String SMALL = "64/1024";
  static final String LARGE = "1024/65536";

  /** Reads "chunk/capacity". Some peers round sizes up, so only powers of two compare fairly. */
  static Size parse(String text) {
    String[] parts = text.split("/", -1);
    if (parts.length == 2) {
      int chunk = Integer.parseInt(parts[0]);
      int capacity = Integer.parseInt(parts[1]);
      if (Integer.bitCount(chunk) == 1
          && Integer.bitCount(capacity) == 1
          && capacity > Math.max(chunk, Pipe.BLOCK)) {
        return new Size(chunk, capacity);
      }
    }
    throw new IllegalArgumentException(
        "size is %s, but must be chunk/capacity: powers of two, the capacity above the chunk and %d"
            .formatted(text, Pipe.BLOCK));
  }
}
