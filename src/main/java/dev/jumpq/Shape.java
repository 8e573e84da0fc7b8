package dev.jumpq;

/** The checked and rounded sizes that tell the four kinds of queue apart. */
record Shape(int firstChunkSize, int largestChunkSize, long capacity) {
  /** The largest power of two that fits an array together with the link. */
  static final int MAX_CHUNK_SIZE = 1 << 30;

  /** More elements than any heap holds, yet small enough to add to an index. */
  static final long UNBOUNDED = 1L << 56;

  private static final boolean AARCH64 = "aarch64".equals(System.getProperty("os.arch"));

  static Shape unbounded(int chunkSize) {
    int size = roundUp(checked("chunkSize", chunkSize, MAX_CHUNK_SIZE));
    return new Shape(size, size, UNBOUNDED);
  }

  static Shape bounded(int chunkSize, int capacity) {
    int size = growable(chunkSize, capacity).firstChunkSize;
    return new Shape(size, size, capacity);
  }

  static Shape growable(int chunkSize, int capacity) {
    int first = roundUp(checked("chunkSize", chunkSize, MAX_CHUNK_SIZE));
    int largest = roundUp(checked("capacity", capacity, Integer.MAX_VALUE));
    return new Shape(Math.min(first, largest), largest, capacity);
  }

  static Shape fixed(int capacity) {
    int size = roundUp(checked("capacity", capacity, MAX_CHUNK_SIZE));
    return new Shape(size, size, capacity);
  }

  /**
   * Whether to use a volatile store where a release store would do. On aarch64 HotSpot compiles the
   * first to one {@code stlr} and the second to a full barrier and a store. Tiny chunks, which is
   * what model checks use, keep the release store, so that the weaker mode is checked everywhere.
   */
  boolean prefersVolatileStore() {
    return AARCH64 && largestChunkSize >= 16;
  }

  private static int checked(String name, int value, int max) {
    if (value < 1 || value > max) {
      throw new IllegalArgumentException(name + " is " + value + ", but must be from 1 to " + max);
    }
    return value;
  }

  private static int roundUp(int size) {
    return size <= 2 ? 2 : Integer.highestOneBit(Math.min(size, MAX_CHUNK_SIZE) - 1) << 1;
  }
}
