package dev.jumpq.harness.litmus;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.spec.Item;
import dev.jumpq.harness.spec.Payload;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Adapter;
import dev.jumpq.harness.subject.Growth;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A queue of the current subject, brought to the {@link Start} of a race, and the words in which
 * tests report what came out of it.
 *
 * <p>Actors offer elements numbered 1 to 8, and a run of them is written as digits: 21 is element 2
 * and then element 1. Elements put there beforehand are "old". They are checked for loss and order
 * and left out of runs, so that outcomes read the same at any capacity. Methods that take elements
 * out belong to the consumer, unless the queue has no old elements.
 */
public final class Fixture {
  /** A time-out, in nanoseconds, that runs out in the middle of a race. */
  public static final long AN_INSTANT = 1;

  /** A time-out that never runs out, so that only a wake-up ends the wait. */
  public static final long A_DAY = TimeUnit.DAYS.toNanos(1);

  /** What a test says of the outcomes that it does not list. */
  public static final String MISDELIVERED =
      "An element was refused, lost, duplicated, out of order or not safely published.";

  private static final int LONGEST_RUN = 8;
  private static final int LONG_RUN = 63;

  private static final String NONE = "none";
  private static final String OLD = "old";
  private static final String LOST = "old lost";
  private static final String MISORDERED = "misordered";
  private static final String ENDLESS = "endless";
  private static final String ADDED = "added";
  private static final String CLOSED = "closed";
  private static final String INTERRUPTED = "interrupted";

  static {
    StockRuns.skipIfUnsupported();
  }

  private final Subject subject = Subject.current();
  private final Start start;
  private final Queue<Object> queue;

  /** The old elements that only fill a chunk larger than asked for. A first removal takes all. */
  private final int surplus;

  /** Whether the test is about a link, and this queue makes none in it. */
  private boolean missesLink;

  private int offeredBeforehand;
  private int oldTaken;

  /** The subject's stated capacity rules the test out. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whether the test would have a meaning, and only our limit stands in the way. */
    final boolean overOurLimit;

    Unfit(String reason, boolean overOurLimit) {
      super(reason);
      this.overOurLimit = overOurLimit;
    }
  }

  private Fixture(Start start, int surplus) {
    this.start = start;
    this.surplus = surplus;
    queue = start.build(subject, Payload.ITEMS);
  }

  /** An empty queue with so much room, whose capacity is {@code least} or more. */
  private static Start empty(int chunk, int room, int least) {
    int requested = Math.max(least, Math.max(2 * chunk, Integer.highestOneBit(2 * room - 1)));
    if (Subject.current().capacity(requested) < room) {
      throw new Unfit("the test needs a capacity of " + room, false);
    }
    return new Start(chunk, requested, 0, 0);
  }

  /** As {@link #holding}, and as near to its first link if the queue's chunks are larger. */
  public static Fixture atChunkEnd(int chunk, int old, int more) {
    Growth growth = Subject.current().growth(chunk, empty(chunk, old + more, 0).capacity());
    int surplus = growth.sizes().isEmpty() ? 0 : Math.max(0, growth.sizes().get(0) - (chunk - 1));
    int most = surplus + old + more;
    return new Fixture(empty(chunk, most, growth.capacity()).holding(surplus + old), surplus)
        .linkingWithin(most);
  }

  /** Says that the test is about a link, and has the queue hold at most so many elements. */
  public Fixture linkingWithin(int held) {
    List<Integer> sizes = subject.growth(start.chunk(), start.capacity()).sizes();
    missesLink = sizes.isEmpty() || sizes.get(0) >= Math.min(held, capacity());
    return this;
  }

  /** Withholds a pass from a test about a link that this queue does not make. */
  void qualify(Check.Builder check) {
    if (missesLink) {
      subject
          .growth(start.chunk(), start.capacity())
          .outOfReach()
          .ifPresentOrElse(
              check::inconclusive,
              () -> check.notSupported("no violation, but the queue links no chunk in this test"));
    }
  }

  /** Holds {@code old} elements, with room for {@code more}. A chunk is full at its size less 1. */
  public static Fixture holding(int chunk, int old, int more) {
    return new Fixture(empty(chunk, old + more, 0).holding(old), 0);
  }

  /** As {@link #holding}, after so many offers and polls that the first ring has been used up. */
  public static Fixture recycled(int chunk, int old, int more) {
    Start start = empty(chunk, old + more, 0).holding(old);
    int capacity = Subject.current().capacity(start.capacity());
    boolean oneRing = !Subject.current().takesChunk() && capacity <= Subject.LARGEST_REPEATED_FILL;
    return new Fixture(start.passing(oneRing ? capacity : chunk - 1), 0);
  }

  /**
   * Empty after a long run of offers and polls. Queues that adapt to their traffic, by spinning or
   * by lagging behind, take other paths then.
   */
  public static Fixture busy() {
    return new Fixture(empty(16, 1, 0).passing(LONG_RUN), 0);
  }

  /** As {@link #busy}, and then filled to its capacity. */
  public static Fixture busyAndFull() {
    return filled(empty(16, 1, 0).passing(LONG_RUN), 0);
  }

  /** Filled to {@code free} elements short of its capacity. */
  public static Fixture nearlyFull(int chunk, int free) {
    return filled(empty(chunk, free + 1, 0), free);
  }

  /** Filled to its capacity, which is {@code least} or more. */
  public static Fixture full(int least) {
    return filled(empty(2, least, 0), 0);
  }

  private static Fixture filled(Start start, int free) {
    int capacity = Subject.current().capacity(start.capacity());
    if (capacity > Subject.LARGEST_REPEATED_FILL) {
      throw new Unfit(
          "litmus tests fill a capacity of at most %d; put {capacity} in --queue"
              .formatted(Subject.LARGEST_REPEATED_FILL),
          true);
    }
    return new Fixture(start.holding(capacity - free), 0);
  }

  /** Offers elements 1 to {@code last}, before the race. */
  public Fixture withElements(int last) {
    for (int id = 1; id <= last; id++) {
      offer(id);
    }
    offeredBeforehand = last;
    return this;
  }

  /** Such as "chunk 2, capacity 4, holding 101 to 102 (old), and then given 1 to 2". */
  String describeStart() {
    return start.describe(subject)
        + (start.held() == 0 ? "" : " (old)")
        + (offeredBeforehand == 0 ? "" : ", and then given 1")
        + (offeredBeforehand < 2 ? "" : " to " + offeredBeforehand);
  }

  public Queue<Object> queue() {
    return queue;
  }

  private BlockingQueue<Object> blocking() {
    return (BlockingQueue<Object>) queue;
  }

  public Adapter adapter() {
    return subject.adapter();
  }

  public int capacity() {
    return subject.capacity(start.capacity());
  }

  public boolean offer(int id) {
    return queue.offer(new Item(id));
  }

  public @Nullable Object add(int id) {
    return ending(() -> queue.add(new Item(id)) ? ADDED : NONE);
  }

  /** Offers elements 1 to {@code last} as one batch, and gives the number accepted. */
  public int offerBatch(int last) {
    Object[] batch = new Object[last];
    for (int i = 0; i < last; i++) {
      batch[i] = new Item(i + 1);
    }
    return adapter().offerBatch(queue, batch, 0, last);
  }

  public @Nullable Object poll() {
    takeSurplus();
    return taken(queue.poll());
  }

  /** A wrong element ends it, and shows later as a lost one. */
  private void takeSurplus() {
    boolean inOrder = surplus > 0;
    while (inOrder && oldTaken < surplus) {
      inOrder = OLD.equals(taken(queue.poll()));
    }
  }

  public @Nullable Object peek() {
    return seen(queue.peek());
  }

  /** Names an element that the consumer looked at: null, its number, "old", or what is wrong. */
  public @Nullable Object seen(@Nullable Object element) {
    Object name = Item.identify(element);
    if (!(name instanceof Integer id)) {
      return name;
    }
    if (oldTaken < start.held()) {
      return id == Start.FIRST_HELD + oldTaken ? OLD : MISORDERED;
    }
    return id <= LONGEST_RUN ? id : MISORDERED;
  }

  /** As {@link #seen}, for an element that the consumer removed. */
  public @Nullable Object taken(@Nullable Object element) {
    Object name = seen(element);
    if (name instanceof String && name.equals(OLD)) {
      oldTaken++;
    }
    return name;
  }

  /** Polls so many times, and gives the run that came out. */
  public Object poll(int times) {
    Object run = NONE;
    for (int i = 0; i < times; i++) {
      run = extend(run, poll());
    }
    return run;
  }

  /** Drains at most {@code limit} elements in one call, and gives the run that came out. */
  public Object drain(int limit) {
    Receiver receiver = new Receiver();
    adapter().drain(queue, receiver, surplus + limit);
    return receiver.run;
  }

  /** As {@link #drain}, with the timed {@code drain}. */
  public Object drainWithin(int limit, long nanos) {
    Receiver receiver = new Receiver();
    adapter().callBack(QueueMethod.TIMED_DRAIN, queue, receiver, limit, nanos);
    return receiver.run;
  }

  /** As {@link #drain}, with {@code drainTo}. */
  public Object drainTo(int limit) {
    List<Object> moved = new ArrayList<>(limit);
    blocking().drainTo(moved, limit);
    Receiver receiver = new Receiver();
    moved.forEach(receiver);
    return receiver.run;
  }

  private final class Receiver implements Consumer<Object> {
    Object run = NONE;

    @Override
    public void accept(Object element) {
      run = extend(run, taken(element));
    }
  }

  /** For a queue without old elements: removes the element of that number, if it is there. */
  public boolean remove(int id) {
    return queue.remove(new Item(id));
  }

  public void clear() {
    queue.clear();
    oldTaken = start.held();
  }

  public void close() {
    adapter().call(QueueMethod.CLOSE, queue);
  }

  public @Nullable Object isClosed() {
    return adapter().call(QueueMethod.IS_CLOSED, queue);
  }

  /** The element's name, "interrupted" or "closed". */
  public @Nullable Object take() {
    takeSurplus();
    return ending(() -> taken(blocking().take()));
  }

  public @Nullable Object pollWithin(long nanos) {
    return ending(() -> taken(blocking().poll(nanos, NANOSECONDS)));
  }

  /** "added", "interrupted" or "closed". */
  public @Nullable Object put(int id) {
    return ending(
        () -> {
          blocking().put(new Item(id));
          return ADDED;
        });
  }

  public @Nullable Object offerWithin(int id, long nanos) {
    return ending(() -> blocking().offer(new Item(id), nanos, NANOSECONDS));
  }

  private interface Wait {
    @Nullable Object result() throws InterruptedException;
  }

  private @Nullable Object ending(Wait wait) {
    try {
      return wait.result();
    } catch (InterruptedException e) {
      return INTERRUPTED;
    } catch (IllegalStateException refusal) {
      if (adapter().has(QueueMethod.CLOSE)) {
        return CLOSED;
      }
      throw refusal;
    }
  }

  /** For the arbiter: empties the queue, and gives the run that was left in it. */
  public Object rest() {
    Object run = NONE;
    for (int left = start.held() - oldTaken + LONGEST_RUN; left >= 0; left--) {
      Object next = poll();
      if (next == null) {
        return oldTaken == start.held() ? run : LOST;
      }
      run = extend(run, next);
    }
    return ENDLESS;
  }

  /** For any thread, on a queue without old elements: the run that an iterator shows. */
  public Object iterate() {
    Object run = NONE;
    Iterator<Object> iterator = queue.iterator();
    for (int shown = 0; iterator.hasNext(); shown++) {
      if (shown == surplus + LONGEST_RUN) {
        return ENDLESS;
      }
      Object name = Item.identify(iterator.next());
      boolean isSurplus = name instanceof Integer id && id >= Start.FIRST_HELD;
      run = extend(run, name == null ? Item.FOREIGN : isSurplus ? OLD : name);
    }
    return run;
  }

  /** The first fault in a run replaces the run. */
  private static Object extend(Object run, @Nullable Object next) {
    if (next instanceof Integer id) {
      if (run instanceof Integer digits) {
        return digits * 10 + id;
      }
      return run.equals(NONE) ? id : run;
    }
    return next == null || next.equals(OLD) ? run : next;
  }
}
