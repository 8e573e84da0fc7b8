package dev.jumpq.harness.soak;

import dev.jumpq.harness.history.CallType;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Passes calls on to a queue, and records them.
 *
 * <p>The clock is an atomic counter, so a call that ends before another starts also happens before
 * it. By a real clock, a correct queue's release store can take effect after its call has ended.
 */
public final class Recorder extends AbstractQueue<Object> {
  /** The value of an object that is no element, which no offer has. */
  public static final long FOREIGN = -1;

  /** One completed call, with two readings of the clock. */
  public record Call(String thread, CallType op, long value, int start, int end) {}

  private final Queue<Object> queue;
  private final AtomicInteger clock = new AtomicInteger();
  private final Queue<List<Call>> logs = new ConcurrentLinkedQueue<>();

  @SuppressWarnings("ThreadLocalUsage") // Its threads end with the round.
  private final ThreadLocal<List<Call>> log = ThreadLocal.withInitial(this::newLog);

  Recorder(Queue<Object> queue) {
    this.queue = queue;
  }

  private List<Call> newLog() {
    List<Call> calls = new ArrayList<>();
    logs.add(calls);
    return calls;
  }

  /** Call this only once the threads have ended. */
  Recording recording() {
    return new Recording(logs.stream().flatMap(List::stream).toList(), clock.get());
  }

  /** How reports spell a value. */
  static String name(long value) {
    return value < 0 ? "a foreign object" : "p" + (value >> Integer.SIZE) + "#" + (int) value;
  }

  /** The value of a producer's element with that number. */
  public static long valueOf(int producer, int sequence) {
    return (long) producer << Integer.SIZE | sequence;
  }

  private static long valueOf(@Nullable Object found) {
    return found instanceof Element element ? valueOf(element.producer, element.sequence) : FOREIGN;
  }

  private void end(int start, CallType op, long value) {
    int end = clock.getAndIncrement();
    log.get().add(new Call(Thread.currentThread().getName(), op, value, start, end));
  }

  @Override
  public boolean offer(Object element) {
    int start = clock.getAndIncrement();
    boolean accepted = queue.offer(element);
    end(start, accepted ? CallType.OFFER : CallType.OFFER_FULL, valueOf(element));
    return accepted;
  }

  @Override
  public @Nullable Object poll() {
    int start = clock.getAndIncrement();
    Object element = queue.poll();
    end(start, element == null ? CallType.POLL_NULL : CallType.POLL, valueOf(element));
    return element;
  }

  @Override
  public @Nullable Object peek() {
    int start = clock.getAndIncrement();
    Object element = queue.peek();
    end(start, element == null ? CallType.PEEK_NULL : CallType.PEEK, valueOf(element));
    return element;
  }

  @Override
  public int size() {
    int start = clock.getAndIncrement();
    int size = queue.size();
    end(start, CallType.SIZE, size);
    return size;
  }

  @Override
  public boolean isEmpty() {
    int start = clock.getAndIncrement();
    boolean empty = queue.isEmpty();
    end(start, empty ? CallType.EMPTY : CallType.NOT_EMPTY, 0);
    return empty;
  }

  @Override
  public Iterator<Object> iterator() {
    return queue.iterator();
  }
}
