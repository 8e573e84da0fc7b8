package dev.jumpq;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An {@link MpscQueue} on which threads can wait for an element or for room. Only the consumer may
 * call {@link #take}, the timed {@code poll} and {@code drain}, and {@code drainTo}.
 *
 * <p>Producers that wait are served in order of arrival, and before any later offer. {@link #close}
 * wakes every waiting thread: {@code put} and {@code take} then throw {@link QueueClosedException},
 * and the timed methods return at once as if their time had run out. The consumer first gets all
 * that the queue had accepted.
 *
 * @param <E> the type of the elements
 */
public final class MpscBlockingQueue<E> extends MpscQueue<E> implements BlockingQueue<E> {
  /*
   * Two handshakes, in each of which both sides write and then read, all volatile, so that at least
   * one sees the other:
   *
   * The consumer sets sleeper and reads producerIndex. A producer, or close, writes producerIndex
   * and reads sleeper.
   *
   * A producer sets producersWaiting and reads both indices. The consumer writes consumerIndex, or
   * close writes producerIndex, and reads producersWaiting.
   *
   * A waiting producer is not woken to compete for room. Whoever finds room adds the element on its
   * behalf, so it cannot starve, and the queue does not stand still while it wakes.
   *
   * The audit (docs/orderings.md) finds that sleeper, producersWaiting, served and polledAtLastFull
   * could each be weaker in places, where a monitor or the fence in isEmpty stands in. They stay
   * volatile fields: those places are next to a park or a lock, which costs far more.
   */

  /** A time-out of 292 years, for which no clock is read. */
  private static final long FOREVER = Long.MAX_VALUE;

  /**
   * If this many elements have passed since a side last had to wait, the queue is busy, and that
   * side yields for a while before it parks. Otherwise each would fall asleep while the other
   * wakes.
   */
  private static final int LONG_RUN = 16;

  /** About what it takes to wake a thread. */
  private static final long YIELD_NANOS = 50_000;

  private static final VarHandle SLEEPER;

  static {
    try {
      SLEEPER =
          MethodHandles.lookup().findVarHandle(MpscBlockingQueue.class, "sleeper", Thread.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sleeper", e);
    }
    // As in MpscQueue: no VarHandle call may run for the first time halfway through an operation.
    MpscBlockingQueue<Object> rehearsal = fixed(1);
    rehearsal.offer(SLEEPER);
    rehearsal.relaxedPoll();
    rehearsal.wake(null);
  }

  /** A producer that waits for room. */
  private static final class Waiter<E> {
    final Thread thread = Thread.currentThread();
    final E element;

    /** Written before {@link #served}, and read after it. */
    boolean added;

    @Nullable OutOfMemoryError failure;
    volatile boolean served;

    Waiter(E element) {
      this.element = element;
    }
  }

  /** Oldest first. Guarded by its own monitor, under which nobody parks. */
  private final ArrayDeque<Waiter<E>> waiters = new ArrayDeque<>(0);

  /** Whether there are waiters. Written under their monitor. */
  private volatile boolean producersWaiting;

  /** The consumer, from just before it parks until someone takes on waking it. */
  private volatile @Nullable Thread sleeper;

  private volatile long polledAtLastFull;
  private long polledAtLastEmpty;

  MpscBlockingQueue(Shape shape, long firstPosition) {
    super(shape, firstPosition, shape.capacity() != Shape.UNBOUNDED);
  }

  /** As {@link MpscQueue#unbounded}. */
  public static <E> MpscBlockingQueue<E> unbounded(int chunkSize) {
    return new MpscBlockingQueue<>(Shape.unbounded(chunkSize), 0);
  }

  /** As {@link MpscQueue#bounded}. */
  public static <E> MpscBlockingQueue<E> bounded(int chunkSize, int capacity) {
    return new MpscBlockingQueue<>(Shape.bounded(chunkSize, capacity), 0);
  }

  /** As {@link MpscQueue#growable}. */
  public static <E> MpscBlockingQueue<E> growable(int chunkSize, int capacity) {
    return new MpscBlockingQueue<>(Shape.growable(chunkSize, capacity), 0);
  }

  /** As {@link MpscQueue#fixed}. */
  public static <E> MpscBlockingQueue<E> fixed(int capacity) {
    return new MpscBlockingQueue<>(Shape.fixed(capacity), 0);
  }

  // Producers

  @Override
  public boolean offer(E element) {
    Objects.requireNonNull(element, "element");
    return noWaiterAhead() && signalIf(super.offer(element));
  }

  @Override
  public boolean tryOffer(E element) {
    Objects.requireNonNull(element, "element");
    return !producersWaiting && signalIf(super.tryOffer(element));
  }

  @Override
  public boolean offerIfSizeBelow(E element, int size) {
    Objects.requireNonNull(element, "element");
    return noWaiterAhead() && signalIf(super.offerIfSizeBelow(element, size));
  }

  @Override
  public int offerBatch(E[] elements, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, elements.length);
    int count = noWaiterAhead() ? super.offerBatch(elements, offset, length) : 0;
    signalIf(count > 0);
    return count;
  }

  /**
   * Adds the element, waiting for room if need be.
   *
   * @throws QueueClosedException if the queue is closed first; the element is not added
   * @throws InterruptedException if the thread is interrupted first; the element is not added
   */
  @Override
  public void put(E element) throws InterruptedException {
    if (!offerWithin(element, FOREVER)) {
      throw new QueueClosedException();
    }
  }

  /** As {@link #put}, but returns false if the time runs out or the queue is closed. */
  @Override
  public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
    return offerWithin(element, unit.toNanos(timeout));
  }

  private boolean offerWithin(E element, long nanos) throws InterruptedException {
    Objects.requireNonNull(element, "element");
    throwIfInterrupted();
    return offer(element) || (nanos > 0 && awaitRoom(element, nanos));
  }

  private boolean awaitRoom(E element, long nanos) throws InterruptedException {
    long deadline = deadline(nanos);
    if (capacity() >= LONG_RUN) {
      long polled = polledCount();
      boolean busy = polled - polledAtLastFull >= LONG_RUN;
      polledAtLastFull = polled;
      for (long start = System.nanoTime(); busy && keepYielding(start, nanos); ) {
        if (offer(element)) {
          return true;
        }
      }
    }
    Waiter<E> waiter = new Waiter<>(element);
    synchronized (waiters) {
      waiters.addLast(waiter);
      producersWaiting = true;
      serveWaiters();
    }
    while (!waiter.served) {
      if ((Thread.currentThread().isInterrupted() || !park(nanos, deadline)) && withdraw(waiter)) {
        throwIfInterrupted();
        return false;
      }
    }
    if (waiter.failure != null) {
      throw waiter.failure;
    }
    return waiter.added;
  }

  /** Returns false if it is too late: the waiter has been served. */
  private boolean withdraw(Waiter<E> waiter) {
    synchronized (waiters) {
      boolean removed = waiters.remove(waiter);
      producersWaiting = !waiters.isEmpty();
      return removed;
    }
  }

  /** Lets waiting producers go first. False means that the queue was full during the call. */
  private boolean noWaiterAhead() {
    return !producersWaiting || (remainingCapacity() > 0 && serveWaiters());
  }

  /** Adds or refuses the waiters' elements, and returns false if the queue fills up first. */
  private boolean serveWaiters() {
    synchronized (waiters) {
      for (Waiter<E> waiter; (waiter = waiters.peekFirst()) != null; ) {
        try {
          waiter.added = signalIf(super.offer(waiter.element));
          if (!waiter.added && !isClosed()) {
            return false;
          }
        } catch (OutOfMemoryError e) {
          waiter.failure = e; // Thrown here, it would lose the element that a poll has just taken.
        }
        waiters.removeFirst();
        waiter.served = true;
        if (waiter.thread != Thread.currentThread()) {
          LockSupport.unpark(waiter.thread);
        }
      }
      producersWaiting = false;
      return true;
    }
  }

  private boolean signalIf(boolean changed) {
    if (changed) {
      Thread consumer = sleeper;
      if (consumer != null) {
        wake(consumer);
      }
    }
    return changed;
  }

  /** Only the producer that wins the CAS pays for the system call. */
  private void wake(@Nullable Thread consumer) {
    if (SLEEPER.compareAndSet(this, consumer, (Thread) null)) {
      LockSupport.unpark(consumer);
    }
  }

  // The consumer

  /**
   * Removes the oldest element, waiting for one if need be. Consumer only.
   *
   * @throws QueueClosedException if the queue is closed and empty
   * @throws InterruptedException if the thread is interrupted first; nothing is removed
   */
  @Override
  public E take() throws InterruptedException {
    E element = pollWithin(FOREVER);
    if (element == null) {
      throw new QueueClosedException();
    }
    return element;
  }

  /** As {@link #take}, but returns null if the time runs out or the queue is closed and empty. */
  @Override
  public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
    return pollWithin(unit.toNanos(timeout));
  }

  /**
   * Waits as the timed {@code poll} does for one element, then drains without waiting for more.
   * Consumer only.
   *
   * @return the number of elements passed to the action, at most {@code limit}
   */
  public int drain(Consumer<? super E> action, int limit, long timeout, TimeUnit unit)
      throws InterruptedException {
    checkDrain(action, limit);
    long nanos = unit.toNanos(timeout);
    E first = limit == 0 ? null : pollWithin(nanos);
    if (first == null) {
      return 0;
    }
    action.accept(first);
    return 1 + drain(action, limit - 1);
  }

  /** Moves the elements that are there when it starts. Consumer only. */
  @Override
  public int drainTo(Collection<? super E> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  /** An element that the target refuses by throwing stays in this queue. Consumer only. */
  @Override
  public int drainTo(Collection<? super E> target, int maxElements) {
    Objects.requireNonNull(target, "target");
    if (target == this) {
      throw new IllegalArgumentException("A queue cannot be drained into itself");
    }
    int limit = Math.min(maxElements, size());
    int count = 0;
    for (E element; count < limit && (element = peek()) != null; count++) {
      target.add(element);
      poll();
    }
    return count;
  }

  private @Nullable E pollWithin(long nanos) throws InterruptedException {
    throwIfInterrupted();
    E element = poll();
    return element != null || nanos <= 0 ? element : awaitElement(nanos);
  }

  private @Nullable E awaitElement(long nanos) throws InterruptedException {
    long deadline = deadline(nanos);
    long polled = consumerIndex / STEP;
    boolean busy = polled - polledAtLastEmpty >= LONG_RUN;
    polledAtLastEmpty = polled;
    if (busy) {
      for (long start = System.nanoTime(); keepYielding(start, nanos); ) {
        if (!isEmpty()) {
          return poll();
        }
      }
    }
    try {
      while (true) {
        sleeper = Thread.currentThread();
        if (!isEmpty() || isClosed() || !park(nanos, deadline)) {
          break;
        }
        throwIfInterrupted();
      }
    } finally {
      sleeper = null;
    }
    return poll();
  }

  @Override
  void advanceConsumer(long index) {
    super.advanceConsumer(index); // Volatile if the queue is bounded.
    if (producersWaiting) {
      serveWaiters();
    }
  }

  // Any thread

  /** Refuses all later offers and wakes every waiting thread. Accepted elements stay. */
  @Override
  public void close() {
    super.close();
    signalIf(true);
    if (producersWaiting) {
      serveWaiters();
    }
  }

  /** Returns the capacity less the size, closed or not: {@code Integer.MAX_VALUE} if unbounded. */
  @Override
  public int remainingCapacity() {
    return isUnbounded() ? Integer.MAX_VALUE : capacity() - size();
  }

  private boolean isUnbounded() {
    return capacitySpan == Shape.UNBOUNDED * STEP;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding only saves CPU: nothing relies on it.
  private static boolean keepYielding(long start, long nanos) {
    Thread.yield();
    return System.nanoTime() - start < Math.min(nanos, YIELD_NANOS);
  }

  private static long deadline(long nanos) {
    return nanos == FOREVER ? 0 : System.nanoTime() + nanos;
  }

  /** Parks once, or returns false if the deadline has passed. */
  private boolean park(long nanos, long deadline) {
    if (nanos == FOREVER) {
      LockSupport.park(this);
      return true;
    }
    long left = deadline - System.nanoTime();
    if (left <= 0) {
      return false;
    }
    LockSupport.parkNanos(this, left);
    return true;
  }

  private static void throwIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
