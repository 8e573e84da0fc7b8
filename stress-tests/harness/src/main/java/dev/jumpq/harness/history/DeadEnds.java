package dev.jumpq.harness.history;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Prefixes that cannot be completed, each remembered by no more than what made it fail.
 *
 * <p>Sets of moves are compared by their numbers of offers and polls and by a 64-bit fingerprint.
 * Where the order of the elements is known, the two numbers alone fix the set.
 */
final class DeadEnds {
  /** Forgetting costs time and never an answer. An entry takes well under 100 bytes. */
  private static final long MAX_ENTRIES = Math.min(1 << 22, Runtime.getRuntime().maxMemory() / 800);

  private @Nullable DeadEnd[] buckets = new DeadEnd[64];
  private int entries;
  private int mostMoves = -1;

  /** Any prefix fails that has these moves, these observers undone and this front of the queue. */
  static final class DeadEnd {
    final int[] undone;

    /** How many of the offered elements the search had seen at the head of the queue. */
    final int headsSeen;

    private final int offers;
    private final int polls;
    private final long movesHash;
    private final long queueHash;
    private @Nullable DeadEnd next;

    private DeadEnd(Prefix prefix, int[] undone, int headsSeen) {
      this.undone = undone;
      this.headsSeen = headsSeen;
      offers = prefix.offers();
      polls = prefix.polls();
      movesHash = prefix.movesHash();
      queueHash = prefix.queueHash(headsSeen);
    }

    private boolean covers(Prefix prefix) {
      if (movesHash != prefix.movesHash()
          || offers != prefix.offers()
          || polls != prefix.polls()
          || queueHash != prefix.queueHash(headsSeen)) {
        return false;
      }
      for (int observer : undone) {
        if (prefix.done[observer]) {
          return false;
        }
      }
      return true;
    }
  }

  @Nullable DeadEnd find(Prefix prefix) {
    if (prefix.moves() > mostMoves) {
      return null;
    }
    DeadEnd entry = buckets[bucketOf(prefix.movesHash())];
    while (entry != null && !entry.covers(prefix)) {
      entry = entry.next;
    }
    return entry;
  }

  void add(Prefix prefix, int[] undone, int headsSeen) {
    if (entries >= MAX_ENTRIES) {
      Arrays.fill(buckets, null);
      entries = 0;
    } else if (entries == buckets.length) {
      grow();
    }
    link(new DeadEnd(prefix, undone, headsSeen));
    entries++;
    mostMoves = Math.max(mostMoves, prefix.moves());
  }

  private void grow() {
    @Nullable DeadEnd[] old = buckets;
    buckets = new DeadEnd[old.length * 4];
    for (DeadEnd chain : old) {
      for (DeadEnd entry = chain; entry != null; ) {
        DeadEnd next = entry.next;
        link(entry);
        entry = next;
      }
    }
  }

  private void link(DeadEnd entry) {
    int bucket = bucketOf(entry.movesHash);
    entry.next = buckets[bucket];
    buckets[bucket] = entry;
  }

  private int bucketOf(long hash) {
    return (int) hash & (buckets.length - 1);
  }
}
