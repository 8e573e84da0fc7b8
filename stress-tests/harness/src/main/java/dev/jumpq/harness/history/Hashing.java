package dev.jumpq.harness.history;

final class Hashing {
  private Hashing() {}

  /** A bijection that spreads neighbouring numbers over all 64 bits, so that sums rarely agree. */
  static long mix(long number) {
    long bits = (number + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
    return bits ^ (bits >>> 32);
  }
}
