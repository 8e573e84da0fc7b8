package dev.jumpq.harness.history;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** A stable radix sort of indices by 64-bit keys; the JDK sorts indices only when boxed. */
final class IndexSort {
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private IndexSort() {}

  static int[] identity(int count) {
    int[] indices = new int[count];
    Arrays.setAll(indices, index -> index);
    return indices;
  }

  /** Returns the indices in ascending order of key. The argument's contents are lost. */
  static int[] byKey(int[] indices, IntToLongFunction keyOf) {
    int count = indices.length;
    long[] keys = new long[count];
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    boolean sorted = true;
    for (int at = 0; at < count; at++) {
      long key = keyOf.applyAsLong(indices[at]);
      keys[at] = key;
      sorted &= key >= most;
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    if (sorted) {
      return indices;
    }
    // Differences from the least key are read as unsigned, so they cannot overflow.
    int bits = Long.SIZE - Long.numberOfLeadingZeros(most - least);
    int[] spareIndices = new int[count];
    long[] spareKeys = new long[count];
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      distribute(keys, indices, least, shift, spareKeys, spareIndices);
      int[] usedIndices = indices;
      long[] usedKeys = keys;
      indices = spareIndices;
      keys = spareKeys;
      spareIndices = usedIndices;
      spareKeys = usedKeys;
    }
    return indices;
  }

  private static void distribute(
      long[] keys, int[] indices, long least, int shift, long[] toKeys, int[] toIndices) {
    int[] next = new int[DIGIT_MASK + 2];
    for (long key : keys) {
      next[((int) ((key - least) >>> shift) & DIGIT_MASK) + 1]++;
    }
    accumulate(next);
    for (int at = 0; at < keys.length; at++) {
      int to = next[(int) ((keys[at] - least) >>> shift) & DIGIT_MASK]++;
      toKeys[to] = keys[at];
      toIndices[to] = indices[at];
    }
  }

  /** Replaces each count with the sum of the counts up to and including it. */
  static void accumulate(int[] counts) {
    for (int at = 1; at < counts.length; at++) {
      counts[at] += counts[at - 1];
    }
  }
}
