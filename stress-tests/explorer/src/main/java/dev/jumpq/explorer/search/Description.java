package dev.jumpq.explorer.search;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A sequence of numbers, packed to serve as a key. Keys are compared whole, and not by a hash. */
final class Description {
  private static final int PAYLOAD_BITS = 7;
  private static final int MORE = 1 << PAYLOAD_BITS;

  private byte[] bytes = new byte[256];
  private int length;

  // Where the last two items of the current list begin.
  private int previousItem;
  private int item;

  void clear() {
    length = 0;
  }

  void add(boolean flag) {
    add(flag ? 1 : 0);
  }

  void add(long number) {
    if (length + 2 * Long.BYTES > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    long rest = number;
    for (; rest >>> PAYLOAD_BITS != 0; rest >>>= PAYLOAD_BITS) {
      bytes[length++] = (byte) (rest | MORE);
    }
    bytes[length++] = (byte) rest;
  }

  /** Begins a list in which an item that repeats the one before it is left out. */
  void beginList() {
    previousItem = length;
  }

  void beginItem() {
    item = length;
    add(true);
  }

  void endItem() {
    if (Arrays.equals(bytes, previousItem, item, bytes, item, length)) {
      length = item;
    } else {
      previousItem = item;
    }
  }

  void endList() {
    add(false);
  }

  /** Valid until the next change. */
  ByteBuffer view() {
    return ByteBuffer.wrap(bytes, 0, length);
  }

  ByteBuffer copy() {
    return ByteBuffer.wrap(Arrays.copyOf(bytes, length));
  }
}
