package dev.jumpq.harness.soak;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each producer has added and the consumer has received. Each count has one writer, which
 * releases it, so keeping the books puts no fence between two calls on the queue.
 */
final class Deliveries {
  /** Keeps counts with different writers on different cache lines. */
  private static final int STRIDE = 32;

  final Object tag = new Object();

  private final Setup setup;
  private final Breaches breaches;
  private final AtomicIntegerArray counts;

  /** The consumer's own: each producer's sequence numbers that it has received. */
  private final BitSet[] seen;

  private long peakBacklog;

  /**
   * With several consumers, for each the highest sequence number that it has from each producer.
   */
  private final @Nullable Map<Thread, int[]> reachedByConsumer;

  Deliveries(Setup setup, Breaches breaches, boolean severalConsume) {
    reachedByConsumer = severalConsume ? new HashMap<>() : null;
    this.setup = setup;
    this.breaches = breaches;
    counts = new AtomicIntegerArray((2 * setup.producers() + 2) * STRIDE);
    seen = Stream.generate(BitSet::new).limit(setup.producers()).toArray(BitSet[]::new);
  }

  /** How many of a producer's elements were accepted by calls that have returned. */
  int accepted(int producer) {
    return counts.getAcquire(acceptedSlot(producer));
  }

  long accepted() {
    long sum = 0;
    for (int producer = 0; producer < setup.producers(); producer++) {
      sum += accepted(producer);
    }
    return sum;
  }

  void setAccepted(int producer, int count) {
    counts.setRelease(acceptedSlot(producer), count);
  }

  /** One more than the highest of a producer's sequence numbers that has been received. */
  int reached(int producer) {
    return counts.getAcquire(reachedSlot(producer));
  }

  /** How many distinct elements have been received. */
  int received() {
    return counts.getAcquire(STRIDE);
  }

  private static int acceptedSlot(int producer) {
    return (2 * producer + 2) * STRIDE;
  }

  private static int reachedSlot(int producer) {
    return (2 * producer + 3) * STRIDE;
  }

  /** The object as an element of this round, or null after reporting that it is none. */
  @Nullable Element identify(@Nullable Object found, Breach otherwise, String how) {
    if (found instanceof Element element && element.tag == tag) {
      return element;
    }
    String what =
        found instanceof Element
            ? "an element that is half built or from another queue"
            : found == null ? "null" : "a " + found.getClass().getName() + ", which nobody offered";
    breaches.add(otherwise, how + " " + what);
    return null;
  }

  /** Consumers only. */
  void receive(@Nullable Object found) {
    Element element = identify(found, Breach.FOREIGN, "the consumer got");
    if (element != null && reachedByConsumer == null) {
      enter(element, counts.getPlain(reachedSlot(element.producer)));
    } else if (element != null && reachedByConsumer != null) {
      synchronized (this) {
        int[] own =
            reachedByConsumer.computeIfAbsent(
                Thread.currentThread(), unused -> new int[seen.length]);
        enter(element, own[element.producer]);
        own[element.producer] = Math.max(own[element.producer], element.sequence + 1);
      }
    }
  }

  private void enter(Element element, int reached) {
    int producer = element.producer;
    if (seen[producer].get(element.sequence)) {
      breaches.add(Breach.DUPLICATE, "the consumer got " + element + " twice");
      return;
    }
    seen[producer].set(element.sequence);
    counts.setRelease(STRIDE, counts.getPlain(STRIDE) + 1);
    if (element.sequence < reached) {
      breaches.add(
          Breach.ORDER, "the consumer got " + element + " after its element " + (reached - 1));
    } else if (element.sequence >= counts.getPlain(reachedSlot(producer))) {
      counts.setRelease(reachedSlot(producer), element.sequence + 1);
    }
  }

  /** Consumer only, between its calls, when nothing can remove an element. */
  void measureBacklog() {
    if (reachedByConsumer == null) {
      peakBacklog = Math.max(peakBacklog, accepted() - received());
    }
  }

  /** Consumer only, once the producers have stopped and the queue has reported that it is empty. */
  void balance() {
    long lost = 0;
    for (int producer = 0; producer < setup.producers(); producer++) {
      int accepted = accepted(producer);
      int missing = seen[producer].nextClearBit(0);
      if (missing < accepted) {
        lost += accepted - seen[producer].get(0, accepted).cardinality();
        breaches.add(
            Breach.LOSS, Element.name(producer, missing) + " was accepted and never arrived");
      }
      if (reached(producer) > accepted) {
        breaches.add(
            Breach.FOREIGN,
            "the consumer got %s, which the queue had refused"
                .formatted(Element.name(producer, reached(producer) - 1)));
      }
    }
    // A lost element may have taken up no room.
    if (peakBacklog - lost > setup.capacity()) {
      breaches.add(
          Breach.OVERFILL,
          "the queue held %d elements, but its capacity is %d"
              .formatted(peakBacklog - lost, setup.capacity()));
    }
  }
}
