package dev.jumpq.harness.soak;

import dev.jumpq.MpscBlockingQueue;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The real queue with one flaw, which strikes now and then. */
public final class Unreliable extends AbstractQueue<Object> implements BlockingQueue<Object> {
  enum Flaw {
    LOSES,
    DOUBLES,
    SWAPS,
    INVENTS,
    OVERFILLS,
    THROWS,
    STALLS,
    RETAINS,
    ACCEPTS_AFTER_CLOSE,
    NEGATIVE_SIZE,
    HALF_SIZE,
    EMPTY_TOO_EARLY,
    SHOWS_MARKER,
    SHOWS_BACKWARDS,
    SHOWS_TOO_FEW
  }

  private final Flaw flaw;
  private final MpscBlockingQueue<Object> real;
  private final AtomicInteger chances = new AtomicInteger();
  private Object kept;

  public Unreliable(int flaw, int chunk, int capacity) {
    this.flaw = Flaw.values()[flaw];
    real = MpscBlockingQueue.bounded(chunk, this.flaw == Flaw.OVERFILLS ? 2 * capacity : capacity);
  }

  /** Never in the few calls with which the harness probes a new queue. */
  private boolean strikes(Flaw which) {
    return flaw == which && chances.incrementAndGet() % 12 == 0;
  }

  private Object deliver(Object element) {
    if (element == null) {
      return null;
    } else if (strikes(Flaw.THROWS)) {
      throw new IllegalArgumentException("flaw");
    } else if (strikes(Flaw.STALLS)) {
      while (!real.contains(this)) {
        LockSupport.parkNanos(1_000_000);
        Thread.interrupted();
      }
    } else if (flaw == Flaw.RETAINS) {
      kept = element;
    }
    return strikes(Flaw.INVENTS) ? new Object() : element;
  }

  @Override
  public boolean offer(Object element) {
    return strikes(Flaw.LOSES)
        || real.offer(element)
        || (flaw == Flaw.ACCEPTS_AFTER_CLOSE && isClosed());
  }

  @Override
  public Object poll() {
    if (flaw == Flaw.SWAPS && kept != null) {
      Object overtaken = kept;
      kept = null;
      return overtaken;
    } else if (real.size() > 1 && strikes(Flaw.SWAPS)) {
      kept = real.poll();
    }
    return deliver(strikes(Flaw.DOUBLES) ? real.peek() : real.poll());
  }

  @Override
  public int size() {
    return strikes(Flaw.NEGATIVE_SIZE) ? -1 : real.size() / (strikes(Flaw.HALF_SIZE) ? 2 : 1);
  }

  @Override
  public boolean isEmpty() {
    return strikes(Flaw.EMPTY_TOO_EARLY) || real.isEmpty();
  }

  @Override
  public Iterator<Object> iterator() {
    List<Object> shown = new ArrayList<>(real);
    if (strikes(Flaw.SHOWS_MARKER)) {
      shown.add(new Object());
    } else if (strikes(Flaw.SHOWS_BACKWARDS)) {
      Collections.reverse(shown);
    } else if (shown.size() > 1 && strikes(Flaw.SHOWS_TOO_FEW)) {
      shown.remove(shown.size() - 2);
    }
    return shown.iterator();
  }

  @Override
  public Spliterator<Object> spliterator() {
    return real.spliterator();
  }

  @Override
  public Object peek() {
    return real.peek();
  }

  @Override
  public void put(Object element) throws InterruptedException {
    real.put(element);
  }

  @Override
  public boolean offer(Object element, long timeout, TimeUnit unit) throws InterruptedException {
    return real.offer(element, timeout, unit);
  }

  @Override
  public Object take() throws InterruptedException {
    return deliver(real.take());
  }

  @Override
  public Object poll(long timeout, TimeUnit unit) throws InterruptedException {
    return deliver(real.poll(timeout, unit));
  }

  @Override
  public int remainingCapacity() {
    return real.remainingCapacity();
  }

  @Override
  public int drainTo(Collection<? super Object> target) {
    return real.drainTo(target);
  }

  @Override
  public int drainTo(Collection<? super Object> target, int limit) {
    return real.drainTo(target, limit);
  }

  public void close() {
    real.close();
  }

  public boolean isClosed() {
    return real.isClosed();
  }
}
