package dev.jumpq.harness.spec;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.jumpq.harness.subject.Adapter;
import dev.jumpq.harness.subject.QueueMethod;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One call with its arguments.
 *
 * @param element what it offers; a batch offers the numbers from here on
 * @param amount a batch's length, the limit of a fill or drain, the size of {@code
 *     offerIfSizeBelow}, or a time-out in microseconds
 */
public record Operation(QueueMethod kind, int element, int amount) {
  /** The result of a method that returns nothing. */
  public static final String DONE = "done";

  /** The result of a {@code put} or {@code take} that throws because the queue is closed. */
  public static final String CLOSED = "closed";

  /** The result of a {@code put} or {@code take} that throws because it is interrupted. */
  public static final String INTERRUPTED = "interrupted";

  public static Operation of(QueueMethod kind) {
    return new Operation(kind, 0, 0);
  }

  /** The elements that it tries to add, in order. */
  public List<Integer> offered() {
    return kind.offers()
        ? Arrays.asList(
            numbers(kind == QueueMethod.OFFER_BATCH || kind == QueueMethod.FILL ? amount : 1))
        : List.of();
  }

  /**
   * Makes the call.
   *
   * @return what the method returns, {@link #DONE}, {@link #CLOSED} or {@link #INTERRUPTED}; for
   *     {@code drain} and {@code pollAll}, the list of the elements removed
   * @throws UnsupportedOperationException for {@link QueueMethod#INTERRUPT}, which is up to whoever
   *     knows the threads, and for a method that no script calls
   */
  public @Nullable Object perform(Queue<Object> queue, Adapter adapter)
      throws InterruptedException {
    return switch (kind) {
      case OFFER -> queue.offer(element);
      case TRY_OFFER -> adapter.tryOffer(queue, element);
      case OFFER_IF_SIZE_BELOW -> adapter.offerIfSizeBelow(queue, element, amount);
      case OFFER_BATCH -> adapter.offerBatch(queue, numbers(amount), 0, amount);
      case RELAXED_OFFER -> adapter.call(kind, queue, element);
      case FILL -> fill(queue, adapter);
      case TIMED_OFFER -> blocking(queue).offer(element, amount, MICROSECONDS);
      case POLL -> queue.poll();
      case PEEK -> queue.peek();
      case RELAXED_POLL, RELAXED_PEEK, IS_CLOSED -> adapter.call(kind, queue);
      case DRAIN -> drain(queue, adapter);
      case TIMED_POLL -> blocking(queue).poll(amount, MICROSECONDS);
      case PUT, TAKE -> putOrTake(blocking(queue), adapter);
      case POLL_ALL -> pollAll(queue);
      case SIZE -> queue.size();
      case IS_EMPTY -> queue.isEmpty();
      case CLOSE -> {
        adapter.call(QueueMethod.CLOSE, queue);
        yield DONE;
      }
      case ITERATE -> iterate(queue);
      case INTERRUPTED -> Thread.interrupted();
      default -> throw new UnsupportedOperationException(toString());
    };
  }

  private Integer[] numbers(int count) {
    Integer[] numbers = new Integer[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = element + i;
    }
    return numbers;
  }

  private static BlockingQueue<Object> blocking(Queue<Object> queue) {
    return (BlockingQueue<Object>) queue;
  }

  private Object putOrTake(BlockingQueue<Object> queue, Adapter adapter) {
    try {
      if (kind == QueueMethod.TAKE) {
        return queue.take();
      }
      queue.put(element);
      return DONE;
    } catch (InterruptedException e) {
      return INTERRUPTED;
    } catch (IllegalStateException refusal) {
      if (adapter.has(QueueMethod.CLOSE)) {
        return CLOSED;
      }
      throw refusal;
    }
  }

  /** What an iterator shows is for the litmus tests to judge. */
  private static String iterate(Queue<Object> queue) {
    for (Iterator<Object> iterator = queue.iterator(); iterator.hasNext(); ) {
      iterator.next();
    }
    return DONE;
  }

  private Object fill(Queue<Object> queue, Adapter adapter) {
    int[] asked = {0};
    int count = adapter.fill(queue, () -> element + asked[0]++, amount);
    return count == asked[0] ? (Object) count : count + " after asking for " + asked[0];
  }

  private Object drain(Queue<Object> queue, Adapter adapter) {
    Removed removed = new Removed(amount + 1);
    int count = adapter.drain(queue, removed::add, amount);
    return count == removed.count ? removed.list() : count + " after passing " + removed.list();
  }

  private List<Object> pollAll(Queue<Object> queue) {
    Removed removed = new Removed(amount);
    for (Object next; removed.count < amount && (next = queue.poll()) != null; ) {
      removed.add(next);
    }
    return removed.list();
  }

  /** On an array, because a model checker would take a JDK collection for code under test. */
  private static final class Removed {
    private final Object[] elements;
    private int count;

    Removed(int most) {
      elements = new Object[most];
    }

    void add(Object element) {
      if (count < elements.length) {
        elements[count++] = element;
      }
    }

    List<Object> list() {
      return Arrays.asList(Arrays.copyOf(elements, count));
    }
  }

  @Override
  public String toString() {
    return switch (kind) {
      case OFFER, TRY_OFFER, RELAXED_OFFER, PUT -> kind + "(" + element + ")";
      case OFFER_IF_SIZE_BELOW -> kind + "(" + element + ", " + amount + ")";
      case OFFER_BATCH, FILL -> kind + "(" + offered() + ")";
      case TIMED_OFFER -> "offer(" + element + ", " + amount + " us)";
      case TIMED_POLL -> "poll(" + amount + " us)";
      case DRAIN -> kind + "(" + amount + ")";
      default -> kind + "()";
    };
  }
}
