package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Op;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * What the threads do anywhere below a point of the search: each {@link Use}, and what its thread
 * has always acquired by then.
 *
 * <p>That is a set of <em>origins</em>, as a mask. An origin is a thread as it stands at that
 * point, or the write that is then the latest of some location. So the use of a field under a
 * monitor is known to follow the last unlock, though its thread has yet to lock.
 */
final class Prospect {
  /** Stands for a use that does not occur. Its sign bit is no origin. */
  private static final long UNUSED = -1;

  private long[] origins = {};
  private int size;

  /**
   * A Bloom filter of the writes, by thread, location and the value that a CAS expects. It belongs
   * to one state, whereas the uses may be those of a whole group.
   */
  long writes;

  void clear() {
    size = 0;
    writes = 0;
  }

  void addWrite(int thread, Op write) {
    writes |= bitsOf(thread, write.location(), write.type() == Op.Type.CAS ? write.expected() : 0);
  }

  /** Whether a use may write. Only a CAS minds the value that it finds. */
  boolean mayWrite(Use use, long found) {
    return (bitsOf(use.thread(), use.location(), use.has(Use.LOOKS) ? found : 0) & ~writes) == 0;
  }

  private static long bitsOf(int thread, Location location, long value) {
    long key = location.compared(value) + ((long) location.id << 32) + ((long) thread << 56);
    long hash = new SplittableRandom(key).nextLong();
    return (1L << hash) | (1L << (hash >>> 32));
  }

  int size() {
    return size;
  }

  boolean has(int use) {
    return use < size && origins[use] != UNUSED;
  }

  long originsOf(int use) {
    return origins[use];
  }

  void add(int use, long acquired) {
    growTo(use + 1);
    origins[use] &= acquired;
  }

  void addAll(Prospect other) {
    writes |= other.writes;
    growTo(other.size);
    for (int use = 0; use < other.size; use++) {
      origins[use] &= other.origins[use];
    }
  }

  private void growTo(int wanted) {
    if (wanted > size) {
      if (wanted > origins.length) {
        origins = Arrays.copyOf(origins, wanted + wanted / 4);
      }
      Arrays.fill(origins, size, wanted, UNUSED);
      size = wanted;
    }
  }

  /** Replaces an origin by those that it stems from, to move the point back over an event. */
  void replace(long origin, long earlier) {
    for (int use = 0; origin != earlier && origin != 0 && use < size; use++) {
      long known = origins[use];
      origins[use] = known != UNUSED && (known & origin) != 0 ? (known & ~origin) | earlier : known;
    }
  }
}
