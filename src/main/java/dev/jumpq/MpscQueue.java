package dev.jumpq;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Iterator;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A first-in first-out queue for any number of producers and one consumer. It keeps its elements in
 * a ring, and grows by linking a further ring (a chunk) without copying. It rejects null.
 *
 * <p>Only the consumer may call {@link #poll}, {@link #peek}, {@link #relaxedPoll}, {@link
 * #relaxedPeek}, {@link #drain}, {@link #clear}, {@link #remove()} and {@link #element}. That role
 * may pass between threads under a lock. Two consumers at once corrupt the queue, and get an {@link
 * IllegalStateException} where it notices. Any thread may call the other methods.
 *
 * <p>{@code offer}, {@code poll}, {@code peek}, {@code size}, {@code isEmpty} and {@code close} are
 * linearizable, and so is an {@code offerBatch} that adds all or nothing. What a thread does before
 * it offers an element happens before what follows that element's removal. If a producer offers and
 * then reads a volatile flag, while the consumer sets that flag and then calls {@code isEmpty}, at
 * least one sees the other.
 *
 * <p>The queue is not lock-free: a producer that is descheduled in the middle of an offer can hold
 * up other threads, which spin briefly and then yield.
 *
 * @param <E> the type of the elements
 */
public sealed class MpscQueue<E> extends Layout.Padded<E> permits MpscBlockingQueue {
  /*
   * An index is a position times STEP, which leaves the low bit free. A chunk of size n is a ring
   * of n slots and one more for the link. The fields and their invariants are in Layout.
   *
   * A producer claims an index by a CAS on producerIndex and then stores its element. At the end of
   * a chunk it sets RESIZING instead, links a new chunk, leaves JUMP in the old one, and clears the
   * bit by the store that advances the index. Four happens-before arguments carry everything:
   *
   * CLAIM. Each write of producerIndex is volatile and follows a CAS that acquired the one before.
   * So a thread that acquires the index sees all that preceded every claim below it: the elements'
   * contents, and whole resizes. Nobody uses a slot's value without such an index, which is why
   * slots can be opaque: they carry the reference, and no ordering.
   *
   * REUSE. The consumer clears a slot and then releases consumerIndex. A producer acquires that,
   * itself or by LIMIT, before it claims the slot again.
   *
   * LIMIT. A producer stores producerLimit after its claim, and another reads it before its own. The
   * reader's claim cannot be the earlier one, or its read would happen before the store that it
   * saw. So it acquires the writer's claim, and with it the consumer index behind the limit.
   *
   * ORDER. A release store may be delayed past a later load. So an answer that rests on
   * producerIndex not having moved ("empty", a size) takes a full fence before it reads that index.
   * Otherwise the consumer could poll and find the queue empty, while a producer that offers in
   * between still counts the polled element.
   *
   * Any call can throw StackOverflowError, a VarHandle's too, and so can a call in the handler. So
   * a step that has begun is finished, or undone, by field and array instructions alone.
   *
   * The audit (docs/orderings.md) finds no violation when some accesses are weakened one at a time.
   * They stay as they are, for these reasons:
   * - Every load of an index is volatile. Acquire compiles to the same instruction on x86-64 and
   *   aarch64. Opaque passes only where a fence or another load stands in, and such loads fail
   *   when they are weakened together.
   * - The CAS that sets RESIZING, and the store that clears it after a failure, are volatile so
   *   that CLAIM has no exception. They run once for each chunk.
   * - A resize stores the producers' chunk and its start as volatile fields, which takes no call.
   * - The accesses that look for a second consumer order nothing. They are off the fast path.
   */

  static final long STEP = 2;

  /** Set in producerIndex while one producer links a chunk. The others wait. */
  private static final long RESIZING = 1;

  /** Set in producerIndex for good. It lifts the index over any limit, so offer needs no test. */
  private static final long CLOSED = 1L << 62;

  /** In a slot: this position's element is in the next chunk. */
  static final Object JUMP = new Object();

  /** In place of a link that the consumer has followed. */
  static final Object CONSUMED = new Object();

  static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
  static final VarHandle PRODUCER_INDEX = field("producerIndex", long.class);
  static final VarHandle PRODUCER_LIMIT = field("producerLimit", long.class);
  static final VarHandle PRODUCER_CHUNK = field("producerChunk", Object[].class);
  static final VarHandle PRODUCER_CHUNK_START = field("producerChunkStart", long.class);
  static final VarHandle CONSUMER_INDEX = field("consumerIndex", long.class);
  static final VarHandle CONSUMER_CHUNK = field("consumerChunk", Object[].class);
  static final VarHandle CONSUMER_WAITS = field("consumerWaits", int.class);

  static {
    // The JVM allocates and runs Java code when it first makes a VarHandle call or catches a class.
    // That must not fail halfway through an operation, so do each now.
    MpscQueue<Object> rehearsal = unbounded(2);
    rehearsal.offer(StackOverflowError.class);
    rehearsal.offer(SLOT);
    rehearsal.peek();
    rehearsal.awaitOldest();
    rehearsal.poll();
    rehearsal.poll();
    rehearsal = new MpscQueue<>(Shape.fixed(1), 0, true);
    rehearsal.offer(SLOT);
    rehearsal.poll();
  }

  private enum Attempt {
    ADDED,
    /** The queue is full or closed. */
    REFUSED,
    /** Another producer got in the way. */
    CONTENDED
  }

  MpscQueue(Shape shape, long firstPosition) {
    this(shape, firstPosition, false);
  }

  /** With {@code handshakeOnPoll}, each removal is ordered before the volatile reads after it. */
  MpscQueue(Shape shape, long firstPosition, boolean handshakeOnPoll) {
    capacitySpan = shape.capacity() * STEP;
    largestChunkSize = shape.largestChunkSize();
    producerChunk = consumerChunk = new Object[shape.firstChunkSize() + 1];
    producerIndex = producerLimit = producerChunkStart = firstPosition * STEP;
    consumerIndex = consumerLimit = fencedIndex = firstPosition * STEP;
    volatileConsumerIndex = handshakeOnPoll || shape.prefersVolatileStore();
    pacing = Pacing.INITIAL;
  }

  /**
   * Returns a queue that links equal chunks without limit.
   *
   * @param chunkSize from 1 to 2^30; rounded up to a power of two, at least 2
   * @throws IllegalArgumentException if the size is out of range
   */
  public static <E> MpscQueue<E> unbounded(int chunkSize) {
    return new MpscQueue<>(Shape.unbounded(chunkSize), 0);
  }

  /**
   * Returns a queue that links equal chunks and holds exactly {@code capacity} elements.
   *
   * @param chunkSize as for {@link #unbounded}
   * @param capacity at least 1; may be below the chunk size
   * @throws IllegalArgumentException if a size is out of range
   */
  public static <E> MpscQueue<E> bounded(int chunkSize, int capacity) {
    return new MpscQueue<>(Shape.bounded(chunkSize, capacity), 0);
  }

  /** As {@link #bounded}, but each new chunk is twice the size of the last. */
  public static <E> MpscQueue<E> growable(int chunkSize, int capacity) {
    return new MpscQueue<>(Shape.growable(chunkSize, capacity), 0);
  }

  /**
   * Returns a queue of one ring, which never allocates and holds exactly {@code capacity} elements.
   *
   * @throws IllegalArgumentException unless the capacity is from 1 to 2^30
   */
  public static <E> MpscQueue<E> fixed(int capacity) {
    return new MpscQueue<>(Shape.fixed(capacity), 0);
  }

  // Producers

  /** Adds the element, and returns false only if the queue is full or closed. */
  @Override
  public boolean offer(E element) {
    for (int round = 0; ; round = Backoff.giveWay(round, largestChunkSize)) {
      Attempt attempt = attempt(element, producerLimit(), capacitySpan);
      if (attempt != Attempt.CONTENDED) {
        return attempt == Attempt.ADDED;
      }
    }
  }

  /**
   * As {@link #offer}, but throws in place of returning false.
   *
   * @throws QueueClosedException if the queue is closed
   * @throws IllegalStateException if it is full
   */
  @Override
  public final boolean add(E element) {
    if (offer(element)) {
      return true;
    }
    throw isClosed() ? new QueueClosedException() : new IllegalStateException("The queue is full");
  }

  /** Makes one attempt and never waits: also returns false if another producer got in the way. */
  public boolean tryOffer(E element) {
    return attempt(element, producerLimit(), capacitySpan) == Attempt.ADDED;
  }

  /** As {@link #offer}, but also returns false if the queue holds {@code size} elements or more. */
  public boolean offerIfSizeBelow(E element, int size) {
    long span = Math.min(size * STEP, capacitySpan);
    for (int round = 0; ; round = Backoff.giveWay(round, largestChunkSize)) {
      Attempt attempt = attempt(element, 0, span);
      if (attempt != Attempt.CONTENDED) {
        return attempt == Attempt.ADDED;
      }
    }
  }

  /**
   * Adds the longest prefix of a range that fits, in order and in one step: no other producer's
   * element comes between. The range must not change during the call. If it throws, nothing is
   * added.
   *
   * <p>The room is measured just before that step. So a short count means that the prefix would
   * have filled the queue at some instant in the call, though the consumer may have made more room
   * by the time it is added.
   *
   * @return the number added; 0 if the queue is full or closed
   * @throws IndexOutOfBoundsException if the range is not within the array
   * @throws NullPointerException if an element that would be added is null
   */
  public int offerBatch(E[] elements, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, elements.length);
    int checked = 0;
    for (int round = 0; ; round = Backoff.giveWay(round, largestChunkSize)) {
      long limit = producerLimit();
      long index = (long) PRODUCER_INDEX.getVolatile(this);
      if (length == 0 || (index & CLOSED) != 0) {
        return 0;
      }
      if ((index & RESIZING) != 0) {
        continue;
      }
      @Nullable Object[] chunk = producerChunk();
      int count = length;
      long chunkEnd = limit;
      boolean pastLimit = index + length * STEP > limit;
      if (pastLimit) {
        long consumed = (long) CONSUMER_INDEX.getVolatile(this);
        count = (int) Math.min(length, (consumed + capacitySpan - index) / STEP);
        if (count <= 0) {
          return 0;
        }
        chunkEnd = chunkEnd(chunk, consumed);
        limit = Math.min(chunkEnd, consumed + capacitySpan);
      }
      for (; checked < count; checked++) {
        Objects.requireNonNull(elements[offset + checked], "element");
      }
      long end = index + count * STEP;
      if (end > chunkEnd) {
        if (link(chunk, index, chunkEnd, elements, offset, count)) {
          return count;
        }
      } else if (claimRun(chunk, index, pastLimit ? limit : 0, elements, offset, count)) {
        return count;
      }
    }
  }

  /** Adds elements that fit in the chunk, unless the producer index has moved. */
  private boolean claimRun(
      @Nullable Object[] chunk,
      long index,
      long newLimit,
      Object[] elements,
      int offset,
      int count) {
    int first = slot(chunk, index);
    int mask = chunkSize(chunk) - 1;
    if (!PRODUCER_INDEX.compareAndSet(this, index, index + count * STEP)) { // Linearization point.
      return false;
    }
    int i = 0;
    try {
      for (; i < count; i++) {
        SLOT.setOpaque(chunk, (first + i) & mask, elements[offset + i]); // By CLAIM and REUSE.
      }
      setProducerLimit(newLimit);
    } catch (StackOverflowError e) {
      for (; i < count; i++) {
        chunk[(first + i) & mask] = elements[offset + i];
      }
    }
    return true;
  }

  /**
   * One claim for all cases keeps the compiled code small enough to inline.
   *
   * @param limit below it, the consumer's index need not be read
   * @param span the backlog at which to refuse
   */
  private Attempt attempt(E element, long limit, long span) {
    Objects.requireNonNull(element, "element");
    long index = (long) PRODUCER_INDEX.getVolatile(this);
    if ((index & RESIZING) != 0) {
      return Attempt.CONTENDED;
    }
    @Nullable Object[] chunk = producerChunk();
    long newLimit = 0;
    if (index >= limit) {
      long consumed = (long) CONSUMER_INDEX.getVolatile(this); // Linearization point if full.
      if (index - consumed >= span) { // Also if CLOSED is set.
        return Attempt.REFUSED;
      }
      long chunkEnd = chunkEnd(chunk, consumed);
      if (index >= chunkEnd) {
        boolean linked = link(chunk, index, chunkEnd, new Object[] {element}, 0, 1);
        return linked ? Attempt.ADDED : Attempt.CONTENDED;
      }
      newLimit = Math.min(chunkEnd, consumed + capacitySpan);
    }
    int slot = slot(chunk, index);
    if (!PRODUCER_INDEX.compareAndSet(this, index, index + STEP)) { // Linearization point.
      return Attempt.CONTENDED;
    }
    try {
      setProducerLimit(newLimit);
      SLOT.setOpaque(chunk, slot, element); // Opaque by CLAIM and REUSE.
    } catch (StackOverflowError e) {
      chunk[slot] = element;
    }
    return Attempt.ADDED;
  }

  /** Call before reading the producer index. */
  private long producerLimit() {
    return (long) PRODUCER_LIMIT.getOpaque(this); // Opaque by LIMIT.
  }

  /**
   * Call after a claim, with 0 to keep the limit. No CAS: a later chunk starts later and is no
   * smaller, so a limit once true stays true.
   */
  private void setProducerLimit(long limit) {
    if (limit != 0) {
      PRODUCER_LIMIT.setOpaque(this, limit); // Opaque by LIMIT.
    }
  }

  private static void store(
      @Nullable Object[] chunk, long index, Object[] elements, int offset, int count) {
    int first = slot(chunk, index);
    int mask = chunkSize(chunk) - 1;
    for (int i = 0; i < count; i++) {
      SLOT.setOpaque(chunk, (first + i) & mask, elements[offset + i]); // Opaque by CLAIM and REUSE.
    }
  }

  /**
   * Adds elements that run past the end of the chunk, unless the producer index has moved. If it
   * throws, the queue is as it was.
   */
  private boolean link(
      @Nullable Object[] chunk,
      long index,
      long chunkEnd,
      Object[] elements,
      int offset,
      int count) {
    int staying = (int) ((chunkEnd - index) / STEP);
    int firstSlot = slot(chunk, index);
    int linkSlot = linkSlot(chunk);
    if (!PRODUCER_INDEX.compareAndSet(this, index, index | RESIZING)) {
      return false;
    }
    long nextIndex = index;
    try {
      @Nullable Object[] first = allocateAfter(chunk);
      @Nullable Object[] last = first;
      long lastStart = chunkEnd;
      int placed = staying;
      for (int run; count - placed > (run = (int) (usableSpan(last) / STEP)); placed += run) {
        store(last, lastStart, elements, offset + placed, run);
        lastStart += run * STEP;
        @Nullable Object[] next = allocateAfter(last);
        // Plain: no other thread can reach these chunks yet.
        last[linkSlot(last)] = next;
        last[slot(last, lastStart)] = JUMP;
        last = next;
      }
      store(last, lastStart, elements, offset + placed, count - placed);
      store(chunk, index, elements, offset, staying);
      SLOT.setOpaque(chunk, slot(chunk, chunkEnd), JUMP); // Opaque by CLAIM. The last call.
      chunk[linkSlot] = first; // Plain by CLAIM.
      producerChunk = last;
      producerChunkStart = lastStart;
      nextIndex = index + count * STEP;
    } finally {
      for (int i = 0; nextIndex == index && i < staying; i++) {
        chunk[(firstSlot + i) & (linkSlot - 1)] = null;
      }
      // Linearization point. Volatile, as a claim is, for the wake-up handshake.
      producerIndex = nextIndex;
    }
    return true;
  }

  /**
   * Call between reading the producer index and a CAS from it. Opaque by CLAIM: the read shows
   * every earlier resize, and a later one fails the CAS.
   */
  private @Nullable Object[] producerChunk() {
    return (Object[]) PRODUCER_CHUNK.getOpaque(this);
  }

  /** The first index with no room in the chunk. Opaque as in {@link #producerChunk()}. */
  private long chunkEnd(@Nullable Object[] chunk, long consumed) {
    return Math.max(consumed, (long) PRODUCER_CHUNK_START.getOpaque(this)) + usableSpan(chunk);
  }

  /** One slot stays free for JUMP, unless the chunk holds the whole capacity and so never links. */
  private long usableSpan(@Nullable Object[] chunk) {
    long span = chunkSize(chunk) * STEP;
    return span >= capacitySpan ? span : span - STEP;
  }

  private @Nullable Object[] allocateAfter(@Nullable Object[] chunk) {
    int size = chunkSize(chunk);
    return new Object[(size < largestChunkSize ? size * 2 : size) + 1];
  }

  // The consumer. It alone writes its fields, so it reads them plainly.

  /** Removes the oldest element, and returns null only if the queue is empty. Consumer only. */
  @Override
  public @Nullable E poll() {
    return removeIfPresent(strictOldest());
  }

  /** Returns the oldest element, and null only if the queue is empty. Consumer only. */
  @Override
  public @Nullable E peek() {
    return strictOldest();
  }

  /** As {@link #poll}, but never waits, so it may miss an offer in flight. Consumer only. */
  public @Nullable E relaxedPoll() {
    return removeIfPresent(relaxedOldest());
  }

  /** As {@link #peek}, but never waits, so it may miss an offer in flight. Consumer only. */
  public @Nullable E relaxedPeek() {
    return relaxedOldest();
  }

  /**
   * Polls up to {@code limit} elements and passes each to the action. Each is removed before the
   * action sees it, so the action may use the queue, or throw, and the rest stay. Consumer only.
   *
   * @return the number passed; below the limit only if the queue was empty
   * @throws IllegalArgumentException if the limit is negative
   */
  public int drain(Consumer<? super E> action, int limit) {
    checkDrain(action, limit);
    int count = 0;
    while (count < limit && strictOldest() != null) {
      count +=
          drainRun(action, (int) Math.min(limit - count, (consumerLimit - consumerIndex) / STEP));
    }
    return count;
  }

  /** Takes claimed elements until one needs more than a read, or the action itself has polled. */
  @SuppressWarnings("unchecked") // A slot holds an E, null or JUMP.
  private int drainRun(Consumer<? super E> action, int limit) {
    long index = consumerIndex;
    @Nullable Object[] chunk = consumerChunk;
    int first = slot(chunk, index);
    int end = first + Math.min(limit, chunkSize(chunk) - first);
    for (int slot = first; slot < end; slot++) {
      Object element = SLOT.getOpaque(chunk, slot); // Opaque by CLAIM.
      if (element == null || element == JUMP || index != consumerIndex) {
        return slot - first;
      }
      vacate(chunk, slot, index, element);
      index += STEP;
      action.accept((E) element);
    }
    return end - first;
  }

  static void checkDrain(Consumer<?> action, int limit) {
    Objects.requireNonNull(action, "action");
    if (limit < 0) {
      throw new IllegalArgumentException("limit is " + limit + ", but must be 0 or more");
    }
  }

  /** Removes the elements that are there when it starts. Consumer only. */
  @Override
  public void clear() {
    for (long left = offeredCount() - polledCount(); left > 0; left--) {
      poll();
    }
  }

  private @Nullable E strictOldest() {
    if (consumerIndex >= consumerLimit && !findMore()) {
      return null;
    }
    E element = oldest();
    return element != null ? element : awaitOldest();
  }

  private @Nullable E relaxedOldest() {
    return consumerIndex < consumerLimit || refreshConsumerLimit() ? oldest() : null;
  }

  /**
   * Waits for the producer that has claimed the consumer's index. If a second consumer has emptied
   * that slot, none will come, so this looks for states that one consumer cannot bring about.
   */
  private E awaitOldest() {
    long index = consumerIndex;
    int waits = (int) CONSUMER_WAITS.getAndAdd(this, 1) + 1;
    @Nullable Object[] chunk = consumerChunk;
    if (index >= consumerLimit
        || index < fencedIndex
        || SLOT.getOpaque(chunk, linkSlot(chunk)) == CONSUMED) {
      throw secondConsumer(); // The index has moved, or the chunk has stepped back.
    }
    for (int round = 0; ; round = Backoff.await(round)) {
      E element = oldest();
      if (element != null) {
        return element;
      }
      if (corrupt || consumerWaits != waits || consumedIndex() != index) {
        throw secondConsumer();
      }
    }
  }

  private IllegalStateException secondConsumer() {
    corrupt = true;
    return new IllegalStateException(
        "A second consumer has used this single-consumer queue, so elements may be lost or doubled."
            + " Let one thread at a time consume, or use MpscBlockingQueue.");
  }

  private boolean refreshConsumerLimit() {
    if (consumerIndex > consumerLimit) {
      throw secondConsumer();
    }
    long claimed = claimedIndex();
    if (claimed == consumerLimit) {
      return false;
    }
    consumerLimit = claimed;
    return true;
  }

  /** Moves the consumer's limit on, and returns false only if the queue is empty. */
  private boolean findMore() {
    boolean found = refreshConsumerLimit();
    long seen = consumerLimit;
    long capacity = capacitySpan / STEP;
    if (Pacing.isClose((seen - consumerIndex) / STEP, capacity)) {
      if (Pacing.isDue(pacing)) {
        Pacing.linger(pacing);
        found |= refreshConsumerLimit();
        pacing = Pacing.afterLinger(pacing, (consumerLimit - seen) / STEP, capacity);
      } else if (found) {
        pacing = Pacing.afterSkip(pacing);
      }
    }
    if (found || fencedIndex == consumerIndex) {
      return found; // Linearization point if empty again.
    }
    VarHandle.fullFence(); // ORDER. Once is enough until the next removal.
    fencedIndex = consumerIndex;
    return refreshConsumerLimit(); // Linearization point if empty.
  }

  /** The element at the consumer's index, which is claimed. Null until its producer stores it. */
  @SuppressWarnings("unchecked") // A slot holds an E, null or JUMP.
  private @Nullable E oldest() {
    long index = consumerIndex;
    @Nullable Object[] chunk = consumerChunk;
    Object element = SLOT.getOpaque(chunk, slot(chunk, index)); // Opaque by CLAIM.
    return (E) (element == JUMP ? followLink(chunk, index) : element);
  }

  private @Nullable Object followLink(@Nullable Object[] chunk, long index) {
    // Plain by CLAIM: the resize wrote the link and the element, and it is over.
    if (!(chunk[linkSlot(chunk)] instanceof Object[] next) || next[slot(next, index)] == JUMP) {
      throw secondConsumer();
    }
    // Releases for iterators, which start again from consumerChunk when they meet CONSUMED.
    CONSUMER_CHUNK.setRelease(this, next);
    SLOT.setRelease(chunk, linkSlot(chunk), CONSUMED);
    return next[slot(next, index)];
  }

  private @Nullable E removeIfPresent(@Nullable E oldest) {
    if (oldest != null) {
      long index = consumerIndex;
      @Nullable Object[] chunk = consumerChunk;
      vacate(chunk, slot(chunk, index), index, oldest);
    }
    return oldest;
  }

  private void vacate(@Nullable Object[] chunk, int slot, long index, Object element) {
    SLOT.setOpaque(chunk, slot, (Object) null); // Opaque by REUSE.
    try {
      advanceConsumer(index + STEP);
    } catch (StackOverflowError e) {
      chunk[slot] = element;
      throw e;
    }
  }

  private void advanceConsumer(long index) {
    // Linearization point.
    if (volatileConsumerIndex) {
      CONSUMER_INDEX.setVolatile(this, index);
    } else {
      CONSUMER_INDEX.setRelease(this, index);
    }
  }

  // Any thread

  /**
   * Refuses all later offers. Elements already accepted stay for the consumer. Closing a closed
   * queue does nothing.
   */
  public void close() {
    for (int round = 0; ; round = Backoff.pause(round)) {
      long index = (long) PRODUCER_INDEX.getVolatile(this);
      if ((index & CLOSED) != 0
          || ((index & RESIZING) == 0
              && PRODUCER_INDEX.compareAndSet(this, index, index | CLOSED))) {
        return;
      }
    }
  }

  /** Returns whether {@link #close} has been called. Elements may remain. */
  public final boolean isClosed() {
    return ((long) PRODUCER_INDEX.getVolatile(this) & CLOSED) != 0;
  }

  /** Returns the number of elements at one instant, or {@code Integer.MAX_VALUE} if it is more. */
  @Override
  public final int size() {
    long consumed = consumedIndex();
    long claimed = -1;
    // Reads the indices in turn until one has stood still around a read of the other.
    while (true) {
      VarHandle.fullFence(); // ORDER
      long claimedBefore = claimed;
      claimed = claimedIndex();
      if (claimed == claimedBefore) {
        break;
      }
      long consumedBefore = consumed;
      consumed = consumedIndex();
      if (consumed == consumedBefore) {
        break;
      }
    }
    return saturatedCount(claimed - consumed);
  }

  @Override
  public final boolean isEmpty() {
    long consumed = consumedIndex();
    VarHandle.fullFence(); // ORDER
    return claimedIndex() == consumed;
  }

  /** Returns the most elements that the queue holds: {@code Integer.MAX_VALUE} if unbounded. */
  public final int capacity() {
    return saturatedCount(capacitySpan);
  }

  /** Returns the number of elements ever added. */
  public final long offeredCount() {
    return claimedIndex() / STEP;
  }

  /** Returns the number of elements ever removed. */
  public final long polledCount() {
    return consumedIndex() / STEP;
  }

  /**
   * Returns an iterator over the elements that are there now, oldest first. It may skip those that
   * the consumer removes meanwhile, and does not support {@code remove}.
   */
  @Override
  public Iterator<E> iterator() {
    return new ChunkIterator<>(this);
  }

  @Override
  public final Spliterator<E> spliterator() {
    return Spliterators.spliterator(
        this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
  }

  /** Always throws {@link UnsupportedOperationException}: only the oldest element can leave. */
  @Override
  public boolean remove(@Nullable Object element) {
    throw new UnsupportedOperationException("remove(Object)");
  }

  final long claimedIndex() {
    return (long) PRODUCER_INDEX.getVolatile(this) & ~(RESIZING | CLOSED);
  }

  final long consumedIndex() {
    return (long) CONSUMER_INDEX.getVolatile(this);
  }

  static int slot(@Nullable Object[] chunk, long index) {
    return (int) (index >> 1) & (chunkSize(chunk) - 1);
  }

  static int linkSlot(@Nullable Object[] chunk) {
    return chunkSize(chunk);
  }

  private static int chunkSize(@Nullable Object[] chunk) {
    return chunk.length - 1;
  }

  private static int saturatedCount(long span) {
    return (int) Math.min(span / STEP, Integer.MAX_VALUE);
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(MpscQueue.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
