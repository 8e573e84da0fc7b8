package dev.jumpq.explorer.vm;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The fields or elements of a private object. They are kept in pages, which exist once they hold
 * more than zeros, so a large array costs only what is written to it.
 */
final class Slots {
  private static final int PAGE = 256;

  private final int size;

  /** The numbers of the pages, in order, and the pages. */
  private int[] numbers = {};

  private long[][] pages = {};

  Slots(int size) {
    this.size = size;
    if (size > 0) {
      insert(0, 0);
    }
  }

  /** A copy, with each value of each page passed through a function in order. */
  Slots(Slots original, LongUnaryOperator function) {
    size = original.size;
    numbers = original.numbers;
    pages = new long[numbers.length][];
    for (int index = 0; index < pages.length; index++) {
      long[] page = original.pages[index].clone();
      Arrays.setAll(page, slot -> function.applyAsLong(page[slot]));
      pages[index] = page;
    }
  }

  long get(int slot) {
    int index = Arrays.binarySearch(numbers, slot / PAGE);
    return index < 0 ? 0 : pages[index][slot % PAGE];
  }

  /** Sets one slot, or spreads the value over several as bytes, the lowest first. */
  void set(int first, int parts, long value) {
    for (int part = 0; part < parts; part++) {
      set(
          first + part,
          parts == 1 || Symbols.is(value) ? value : (byte) (value >> (part * Byte.SIZE)));
    }
  }

  private void set(int slot, long value) {
    int index = Arrays.binarySearch(numbers, slot / PAGE);
    if (index < 0 && value != 0) {
      index = -1 - index;
      insert(index, slot / PAGE);
    }
    if (index >= 0) {
      pages[index][slot % PAGE] = value;
    }
  }

  private void insert(int index, int number) {
    int later = numbers.length - index;
    numbers = Arrays.copyOf(numbers, numbers.length + 1);
    pages = Arrays.copyOf(pages, numbers.length);
    System.arraycopy(numbers, index, numbers, index + 1, later);
    System.arraycopy(pages, index, pages, index + 1, later);
    numbers[index] = number;
    pages[index] = new long[Math.min(PAGE, size - number * PAGE)];
  }

  long bytes() {
    return (long) pages.length * Math.min(PAGE, size) * Long.BYTES;
  }

  /** Passes on every value but some zeros. */
  void forEach(LongConsumer action) {
    for (long[] page : pages) {
      for (long value : page) {
        action.accept(value);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slots that
        && Arrays.equals(numbers, that.numbers)
        && Arrays.deepEquals(pages, that.pages);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(pages);
  }
}
