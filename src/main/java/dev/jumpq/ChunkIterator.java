package dev.jumpq;

import static dev.jumpq.MpscQueue.CONSUMED;
import static dev.jumpq.MpscQueue.CONSUMER_CHUNK;
import static dev.jumpq.MpscQueue.JUMP;
import static dev.jumpq.MpscQueue.PRODUCER_INDEX;
import static dev.jumpq.MpscQueue.SLOT;
import static dev.jumpq.MpscQueue.STEP;
import static dev.jumpq.MpscQueue.linkSlot;
import static dev.jumpq.MpscQueue.slot;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Walks a queue beside its producers and its consumer. A slot may be cleared and filled again at
 * any time, so a value counts only if the consumer has still not passed its index after it was
 * read.
 */
final class ChunkIterator<E> implements Iterator<E> {
  // Several loads here pass the audit when weakened alone, since the update in find or their
  // neighbour stands in. They fail together, and cost nothing beside that update.

  private final MpscQueue<E> queue;
  private final long end;

  /** Holds the element at {@link #index}, or the JUMP that leads to it, until it is consumed. */
  private @Nullable Object[] chunk;

  private long index;
  private @Nullable E next;

  ChunkIterator(MpscQueue<E> queue) {
    this.queue = queue;
    end = queue.claimedIndex();
    catchUp();
    next = find();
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
    next = find();
    return element;
  }

  @SuppressWarnings("unchecked") // A slot holds an E, null or JUMP.
  private @Nullable E find() {
    int round = 0;
    while (index < end) {
      Object value = SLOT.getOpaque(chunk, slot(chunk, index)); // Opaque by CLAIM, through end.
      if (value != null) {
        // The value may be from a later lap, and an opaque store orders nothing. This update cannot
        // precede that lap's claim, or the read above would happen before the store that it saw.
        // So it acquires the claim, and with it the consumer index that made room for the lap.
        long unused = (long) PRODUCER_INDEX.getAndAdd(queue, 0L);
      }
      if (queue.consumedIndex() > index) {
        catchUp();
      } else if (value == null) {
        round = Backoff.await(round); // An offer or a poll is halfway through this slot.
      } else if (value == JUMP) {
        Object link = SLOT.getAcquire(chunk, linkSlot(chunk));
        if (link == CONSUMED) {
          catchUp();
        } else {
          chunk = (Object[]) link;
        }
      } else {
        index += STEP;
        return (E) value;
      }
    }
    return null;
  }

  /** Moves to the consumer's index, and to the chunk that the consumer had at that index. */
  private void catchUp() {
    @Nullable Object[] current;
    long consumed;
    do {
      current = consumerChunk();
      consumed = queue.consumedIndex();
    } while (current != consumerChunk());
    // Together and after the last call, which may overflow the stack.
    chunk = current;
    index = consumed;
  }

  private @Nullable Object[] consumerChunk() {
    return (Object[]) CONSUMER_CHUNK.getAcquire(queue);
  }
}
