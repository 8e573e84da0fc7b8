package dev.jumpq.explorer.search;

import java.util.Arrays;

/**
 * The threads whose next segment is put off until it can read a newer write. Changes are taken back
 * in reverse order.
 *
 * <p>A set of locations is a mask in which several locations may share a bit. Too large a set only
 * wakes a thread in vain.
 */
final class Postponements {
  private static final int SAVED_FIELDS = 4;

  /** For each thread, the first event that counts as newer; 0 unless it is postponed. */
  final int[] since;

  /** Whether some course of each thread's segment may wait for good. */
  final boolean[] mayHang;

  /** The locations that each thread's segment may read. */
  private final long[] watched;

  /** The first newer write to one of those, or 0. */
  private final int[] wokenBy;

  private long[] saved = new long[64];
  private int savedCount;
  private int postponed;

  Postponements(int threads) {
    since = new int[threads];
    mayHang = new boolean[threads];
    watched = new long[threads];
    wokenBy = new int[threads];
  }

  static long maskOf(int location) {
    return 1L << location;
  }

  /** Whether every postponed thread might be waiting for good. */
  boolean mayAllHang() {
    for (int thread = 0; postponed > 0 && thread < since.length; thread++) {
      if (since[thread] != 0 && !mayHang[thread]) {
        return false;
      }
    }
    return true;
  }

  boolean isWoken(int thread) {
    return wokenBy[thread] != 0;
  }

  /** The threads to which a write would count as newer, as a mask. */
  long freshTo(int location, int write) {
    long threads = 0;
    for (int thread = 0; postponed > 0 && thread < since.length; thread++) {
      threads |=
          (watched[thread] & maskOf(location)) != 0 && write >= since[thread] ? 1L << thread : 0;
    }
    return threads;
  }

  void describe(int thread, Description out) {
    out.add(since[thread] == 0 ? 0 : isWoken(thread) ? 1 : 2);
    out.add(watched[thread]);
    out.add(mayHang[thread]);
  }

  /** Postpones a thread from an event on, or with 0 lets it run. {@link #restore} takes it back. */
  void set(int thread, int from, long reads, boolean hangs) {
    if (savedCount == saved.length) {
      saved = Arrays.copyOf(saved, 2 * savedCount);
    }
    saved[savedCount] = since[thread];
    saved[savedCount + 1] = wokenBy[thread];
    saved[savedCount + 2] = watched[thread];
    saved[savedCount + 3] = mayHang[thread] ? 1 : 0;
    savedCount += SAVED_FIELDS;
    assign(thread, from, 0, reads, hangs);
  }

  void restore(int thread) {
    savedCount -= SAVED_FIELDS;
    int at = savedCount;
    assign(thread, (int) saved[at], (int) saved[at + 1], saved[at + 2], saved[at + 3] != 0);
  }

  private void assign(int thread, int from, int waker, long reads, boolean hangs) {
    postponed += Integer.signum(from) - Integer.signum(since[thread]);
    since[thread] = from;
    wokenBy[thread] = waker;
    watched[thread] = reads;
    mayHang[thread] = hangs;
  }

  void wake(Event write) {
    for (int thread = 0; postponed > 0 && thread < since.length; thread++) {
      if (wokenBy[thread] == 0 && (watched[thread] & maskOf(write.location)) != 0) {
        wokenBy[thread] = write.index;
      }
    }
  }

  void undoWaking(Event write) {
    for (int thread = 0; postponed > 0 && thread < since.length; thread++) {
      if (wokenBy[thread] == write.index) {
        wokenBy[thread] = 0;
      }
    }
  }
}
