package dev.jumpq.harness.subject;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Something that a check may need of its subject. Without it the check is unsupported. */
@SuppressWarnings({"ReturnValueIgnored", "NullAway"}) // A call is only tried, on one known element.
public enum Trait {
  MANY_PRODUCERS("the queue is declared single-producer", s -> !s.spec().singleProducer()),
  MANY_CONSUMERS(
      "the queue is declared single-consumer", s -> s.spec().consumers() == Consumers.MANY),
  SECOND_CONSUMER(
      "the queue promises nothing to a second consumer",
      s -> s.spec().consumers() != Consumers.ONE),
  STRICT("the queue is declared relaxed", s -> !s.leeway().mayMissOffer(QueueMethod.POLL)),
  BOUNDED("the queue is unbounded", s -> s.capacity(4) != Subject.UNBOUNDED),
  PEEK(QueueMethod.PEEK, Queue::peek),
  SIZE(QueueMethod.SIZE, Queue::size),
  IS_EMPTY(QueueMethod.IS_EMPTY, Queue::isEmpty),
  ADD(QueueMethod.ADD, queue -> queue.add(queue.poll())),
  ADD_ALL(QueueMethod.ADD_ALL, queue -> queue.addAll(Collections.singleton(queue.poll()))),
  REMOVE_HEAD("the queue has no remove()", s -> supports(s, Queue::remove)),
  REMOVE("the queue has no remove(Object)", s -> supports(s, queue -> queue.remove(Trait.HELD))),
  REMOVE_IF(QueueMethod.REMOVE_IF, queue -> queue.removeIf(element -> true)),
  REMOVE_ALL(QueueMethod.REMOVE_ALL, queue -> queue.removeAll(List.of(Trait.HELD))),
  ITERATOR_REMOVE("the queue's iterator has no remove", s -> supports(s, Trait::removeByIterator)),
  CLEAR(QueueMethod.CLEAR, Queue::clear),
  CONTAINS(QueueMethod.CONTAINS, queue -> queue.contains(Trait.HELD)),
  TO_ARRAY(QueueMethod.TO_ARRAY, Queue::toArray),
  ITERATOR("the queue has no iterator", s -> supports(s, Queue::iterator)),
  /** The JDK's two ways to promise it. {@link java.util.Collection} does not. */
  SAFE_TRAVERSAL(
      "the queue is no BlockingQueue, and its spliterator is not CONCURRENT",
      s ->
          BlockingQueue.class.isAssignableFrom(s.type())
              || (supports(s, Queue::spliterator)
                  && s.create(2, 4).spliterator().hasCharacteristics(Spliterator.CONCURRENT))),
  EXACT_SIZE(
      "size counts the elements one by one, so beside other threads it is an estimate",
      s -> !WalkingSize.walks(s)),
  TRY_OFFER(QueueMethod.TRY_OFFER),
  OFFER_IF_SIZE_BELOW(QueueMethod.OFFER_IF_SIZE_BELOW),
  OFFER_BATCH(QueueMethod.OFFER_BATCH),
  RELAXED_POLL(QueueMethod.RELAXED_POLL),
  RELAXED_PEEK(QueueMethod.RELAXED_PEEK),
  RELAXED_OFFER(QueueMethod.RELAXED_OFFER),
  DRAIN("the queue has no drain", s -> supports(s, q -> s.adapter().drain(q, element -> {}, 1))),
  FILL("the queue has no fill", s -> supports(s, q -> s.adapter().fill(q, Object::new, 1))),
  COUNTS(
      "the queue has no offeredCount and polledCount",
      s -> s.adapter().has(QueueMethod.OFFERED_COUNT) && s.adapter().has(QueueMethod.POLLED_COUNT)),
  CLOSE(
      "the queue has no close and isClosed",
      s -> s.adapter().has(QueueMethod.CLOSE) && s.adapter().has(QueueMethod.IS_CLOSED)),
  TAKE("the queue has no take", s -> takes(s, BlockingQueue::take)),
  TIMED_POLL("the queue has no timed poll", s -> takes(s, q -> q.poll(1, NANOSECONDS))),
  TIMED_DRAIN("the queue has no timed drain", s -> s.adapter().has(QueueMethod.TIMED_DRAIN)),
  DRAIN_TO("the queue has no drainTo", s -> takes(s, q -> q.drainTo(new ArrayList<>()))),
  PUT("the queue has no put", s -> adds(s, q -> q.put(1))),
  TIMED_OFFER("the queue has no timed offer", s -> adds(s, q -> q.offer(1, 1, NANOSECONDS)));

  /** The one element of the queue on which a method is tried. */
  private static final String HELD = "element";

  private final String absence;

  @SuppressWarnings("ImmutableEnumChecker") // Every test is stateless.
  private final Predicate<Subject> test;

  Trait(String absence, Predicate<Subject> test) {
    this.absence = absence;
    this.test = test;
  }

  Trait(QueueMethod method) {
    this("the queue has no " + method, subject -> subject.adapter().has(method));
  }

  Trait(QueueMethod method, Use<Queue<Object>> use) {
    this("the queue has no " + method, subject -> supports(subject, use));
  }

  /** What a subject needs for that call, unless every queue has it. */
  public static Optional<Trait> neededBy(QueueMethod method) {
    return Optional.ofNullable(
        switch (method) {
          case ITERATE -> ITERATOR;
          case IS_CLOSED -> CLOSE;
          case WALKING_SIZE -> SIZE;
          case PATIENT_POLL -> TIMED_POLL;
          case PATIENT_OFFER -> TIMED_OFFER;
          default ->
              Stream.of(values())
                  .filter(trait -> trait.name().equals(method.name()))
                  .findAny()
                  .orElse(null);
        });
  }

  /** Whether the user declares it. The others are found by trying the queue's methods. */
  boolean isDeclared() {
    return switch (this) {
      case MANY_PRODUCERS, MANY_CONSUMERS, SECOND_CONSUMER, STRICT, BOUNDED -> true;
      default -> false;
    };
  }

  String absence() {
    return absence;
  }

  boolean isOf(Subject subject) {
    return test.test(subject);
  }

  private interface Use<Q> {
    void of(Q queue) throws InterruptedException;
  }

  private static void removeByIterator(Queue<Object> queue) {
    Iterator<Object> iterator = queue.iterator();
    iterator.next();
    iterator.remove();
  }

  private static boolean takes(Subject subject, Use<BlockingQueue<Object>> use) {
    return blocks(subject, 0, use);
  }

  /**
   * Tries the method on a full queue, because some queues throw only when they would have to wait.
   */
  private static boolean adds(Subject subject, Use<BlockingQueue<Object>> use) {
    return blocks(
        subject, subject.capacity(4) <= Subject.LARGEST_FILL ? subject.capacity(4) : 0, use);
  }

  /**
   * Tries a blocking method, after {@code more} offers, with the thread interrupted, so that it
   * cannot wait.
   */
  private static boolean blocks(Subject subject, int more, Use<BlockingQueue<Object>> use) {
    return BlockingQueue.class.isAssignableFrom(subject.type())
        && supports(
            subject,
            queue -> {
              IntStream.range(0, more).forEach(queue::offer);
              Thread.currentThread().interrupt();
              try {
                use.of((BlockingQueue<Object>) queue);
              } finally {
                Thread.interrupted();
              }
            });
  }

  private static boolean supports(Subject subject, Use<Queue<Object>> use) {
    try {
      Queue<Object> queue = subject.create(2, 4);
      queue.offer(HELD);
      use.of(queue);
      return true;
    } catch (UnsupportedOperationException optional) {
      return false;
    } catch (InterruptedException | RuntimeException forTheChecksToJudge) {
      return true;
    }
  }
}
