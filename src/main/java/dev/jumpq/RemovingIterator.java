package dev.jumpq;

import static dev.jumpq.MpscQueue.JUMP;
import static dev.jumpq.MpscQueue.SLOT;
import static dev.jumpq.MpscQueue.STEP;
import static dev.jumpq.MpscQueue.linkSlot;
import static dev.jumpq.MpscQueue.slot;

import dev.jumpq.ConsumerLock.Removal;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks a blocking queue, each step under the consumers' lock. It removes an element by moving the
 * older ones up by one and polling, so producers see an ordinary poll and no slot holds a
 * tombstone. Every iterator replays these removals to learn where its elements have gone.
 */
final class RemovingIterator<E> implements Iterator<E> {
  // Each method writes its fields after its last call, so it can be repeated after an overflow.

  /** Below every index: the element has left the queue. */
  private static final long GONE = -STEP;

  private final MpscBlockingQueue<E> queue;
  private Removal replayed;

  /** The first index that is not shown. */
  private long end;

  /** The first index that has not been read. */
  private long cursor;

  /** Holds the element before {@link #cursor}. Null if that is not known. */
  private @Nullable Object @Nullable [] chunk;

  private @Nullable E next;
  private long nextIndex = GONE;
  private long shownIndex = GONE;
  private boolean removable;

  /** Call under the lock. */
  RemovingIterator(MpscBlockingQueue<E> queue) {
    this.queue = queue;
    replayed = queue.consumerLock.latestRemoval();
    end = queue.claimedIndex();
    advance();
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public E next() {
    E element = next;
    if (element == null) {
      throw new NoSuchElementException();
    }
    synchronized (queue.consumerLock) {
      replay();
      advance();
    }
    removable = true;
    return element;
  }

  @Override
  public void remove() {
    if (!removable) {
      throw new IllegalStateException("remove must follow next");
    }
    queue.beforeRemoving();
    synchronized (queue.consumerLock) {
      replay();
      if (shownIndex == queue.consumerIndex) {
        queue.removeOldest();
      } else if (shownIndex > queue.consumerIndex) {
        removeBehindOldest(shownIndex);
      }
    }
    removable = false;
  }

  @SuppressWarnings("unchecked") // The slot holds an E.
  private void advance() {
    long index = Math.max(cursor, queue.consumerIndex);
    Object element = null;
    if (index < end) {
      @Nullable Object[] holder = chunk;
      long from = index;
      if (holder == null || index == queue.consumerIndex) {
        holder = queue.consumerChunk;
        from = queue.consumerIndex;
      }
      for (; from <= index; from += STEP) {
        holder = holderOf(from, holder);
      }
      element = published(holder, index);
      chunk = holder;
      cursor = index + STEP;
    }
    shownIndex = nextIndex;
    nextIndex = index;
    next = (E) element;
  }

  private void replay() {
    for (Removal removal; (removal = replayed.next) != null; replayed = removal) {
      long removed = removal.index;
      long movedNext = moved(nextIndex, removed);
      shownIndex = moved(shownIndex, removed);
      nextIndex = movedNext;
      if (end <= removed) {
        end += STEP;
      }
      if (cursor <= removed) {
        cursor += STEP;
        chunk = null;
      }
    }
  }

  private static long moved(long index, long removed) {
    if (index == removed || index == GONE) {
      return GONE;
    }
    return index < removed ? index + STEP : index;
  }

  /** Reads all that it needs first, so that nothing can fail once the poll has begun the change. */
  private void removeBehindOldest(long index) {
    long oldest = queue.consumerIndex;
    int count = Math.toIntExact((index - oldest) / STEP);
    Object[] older = new Object[count];
    @Nullable Object[][] targets = new Object[count][];
    @Nullable Object[] holder = holderOf(oldest, queue.consumerChunk);
    for (int i = 0; i < count; i++) {
      older[i] = published(holder, oldest + i * STEP);
      holder = targets[i] = holderOf(oldest + (i + 1) * STEP, holder);
    }
    Removal removal = new Removal(index);
    queue.removeOldest(); // Linearization point.
    for (int i = 0; i < count; i++) {
      @Nullable Object[] target = targets[i];
      int slot = (int) (oldest / STEP + i + 1) & (target.length - 2); // MpscQueue.slot, no call.
      try {
        SLOT.setOpaque(target, slot, older[i]); // Opaque, to come after the producer's store.
      } catch (StackOverflowError e) {
        target[slot] = older[i];
      }
    }
    replayed.next = removal; // The caller has replayed all before it.
    queue.consumerLock.latestRemoval = removal;
  }

  /** The chunk that holds the element at a claimed index, given the one that holds the last. */
  private static @Nullable Object[] holderOf(long index, @Nullable Object[] chunk) {
    return published(chunk, index) == JUMP
        ? (Object[]) Objects.requireNonNull(chunk[linkSlot(chunk)]) // Plain by CLAIM.
        : chunk;
  }

  private static Object published(@Nullable Object[] chunk, long index) {
    for (int round = 0; ; round = Backoff.await(round)) {
      Object value = SLOT.getOpaque(chunk, slot(chunk, index)); // Opaque by CLAIM, through end.
      if (value != null) {
        return value;
      }
    }
  }
}
