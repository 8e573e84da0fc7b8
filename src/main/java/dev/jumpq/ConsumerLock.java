package dev.jumpq;

import org.jspecify.annotations.Nullable;

/** Whoever holds this monitor is the one consumer of a {@link MpscBlockingQueue}. */
final class ConsumerLock {
  /** Every poll writes this object's header, so the next object must be far away. */
  @SuppressWarnings("MultiVariableDeclaration") // Padding is clearer on one line.
  long e0, e1, e2, e3, e4;

  /** The end of a list that only iterators hold on to. */
  @Nullable Removal latestRemoval;

  Removal latestRemoval() {
    if (latestRemoval == null) {
      latestRemoval = new Removal(-1); // A placeholder, which no iterator replays.
    }
    return latestRemoval;
  }

  /** An element has left from behind the oldest, and the older ones have moved up by one. */
  static final class Removal {
    final long index;
    @Nullable Removal next;

    Removal(long index) {
      this.index = index;
    }
  }
}
