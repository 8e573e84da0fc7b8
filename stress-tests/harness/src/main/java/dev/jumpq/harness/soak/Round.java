package dev.jumpq.harness.soak;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The life of one queue: producers, a consumer and observers, until their quota or time is up. */
final class Round {
  private static final int CALLS_AFTER_LAST_OFFER = 32;

  final Target target;

  private final CallMix mix;
  private final Setup setup;
  private final Deliveries deliveries;
  private final Breaches breaches = new Breaches();
  private final RoundThreads threads;
  private final List<Thread> workers = new ArrayList<>();
  private final AtomicInteger producersLeft;
  private final AtomicInteger otherConsumersLeft;
  private final boolean closes;

  /** Set when no more than one further element will come, and the consumer should not wait. */
  private volatile boolean ending;

  private volatile boolean producersDone;
  private volatile boolean consumerDone;
  private volatile boolean closeReturned;

  /** Prepares a round of a mix that is {@link CallMix#within} the subject. */
  Round(Subject subject, CallMix mix, Setup setup, Queue<Object> queue, SplittableRandom random) {
    this.mix = mix;
    this.setup = setup;
    boolean shared = mix.observer() == Observer.CONSUMER;
    otherConsumersLeft = new AtomicInteger(shared ? setup.observers() : 0);
    deliveries = new Deliveries(setup, breaches, shared);
    target = new Target(queue, subject, setup, deliveries, breaches);
    threads = new RoundThreads(subject, breaches);
    producersLeft = new AtomicInteger(setup.producers());
    closes = mix.observer() == Observer.CLOSER;
    Supplier<Pace> paces = () -> new Pace(setup.rhythm(), random.split());
    workers.add(threads.add("the consumer", paces.get(), this::consume));
    for (int index = 0; index < setup.producers(); index++) {
      int producer = index;
      workers.add(
          threads.add("producer " + producer, paces.get(), pace -> produce(producer, pace)));
    }
    for (int index = 0; index < setup.observers(); index++) {
      threads.add("observer " + index, paces.get(), this::observe);
    }
  }

  /** Returns false after a stall, which leaves threads behind. */
  boolean run() throws InterruptedException, ExecutionException {
    boolean ended = threads.run(() -> deliveries.accepted() + deliveries.received());
    breaches.count(Breaches.ELEMENTS, deliveries.received());
    return ended;
  }

  /** Whether each call that began has returned, with no exception. */
  boolean isComplete() {
    return !threads.aborted();
  }

  private void produce(int producer, Pace pace) throws InterruptedException {
    IntFunction<Element> next =
        offset -> new Element(deliveries.tag, producer, deliveries.accepted(producer) + offset);
    int accepted = 0;
    int reached = 0;
    long refusals = 0;
    do {
      Adding way = pace.pick(mix.adding());
      for (int calls = pace.burst(); calls > 0 && accepted < setup.quota(); calls--) {
        if (accepted - reached >= setup.window()) {
          reached = awaitWindow(producer, accepted, pace);
        }
        if (accepted > 0 && threads.stopping()) {
          break;
        }
        int added = add(way, next, pace);
        if (added > 0) {
          accepted += added;
          deliveries.setAccepted(producer, accepted);
          pace.busy();
        } else if (threads.stopping() || closeReturned) {
          break;
        } else {
          refusals++;
          pace.idle();
        }
      }
      pace.breathe();
    } while (accepted < setup.quota() && !threads.stopping() && !closeReturned);
    breaches.count("offers refused", refusals);
    if (producersLeft.decrementAndGet() == 0) {
      if (!closes && mix.taking().stream().anyMatch(Taking::waits)) {
        releaseConsumer(producer, next, pace);
      }
      ending = true;
      producersDone = true;
    }
  }

  /** A narrow window leaves the queue empty, and makes each offer one that must wake a sleeper. */
  private int awaitWindow(int producer, int accepted, Pace pace) {
    while (accepted - deliveries.reached(producer) >= setup.window() && !threads.stopping()) {
      pace.idle();
    }
    pace.spin(2_000);
    return deliveries.reached(producer);
  }

  private int add(Adding way, IntFunction<Element> next, Pace pace) throws InterruptedException {
    boolean closed = closeReturned;
    try {
      int added = way.add(target, next, pace);
      if (closed && added > 0) {
        breaches.add(Breach.AFTER_CLOSE, "an offer was accepted after close had returned");
      }
      return added;
    } catch (InterruptedException | RuntimeException thrown) {
      if (isExpected(thrown)) {
        return 0;
      }
      throw thrown;
    }
  }

  private boolean isExpected(Exception thrown) {
    return thrown instanceof InterruptedException
        ? mix.observer() == Observer.INTERRUPTER
        : closes && target.isClosed();
  }

  /**
   * Ends the consumer's last wait with one more element, but only when it has all the others. A
   * wake-up that was lost therefore stays lost.
   */
  private void releaseConsumer(int producer, IntFunction<Element> next, Pace pace) {
    while (deliveries.received() < deliveries.accepted() && !threads.aborted()) {
      pace.idle();
    }
    ending = true;
    if (target.queue().offer(next.apply(0))) {
      deliveries.setAccepted(producer, deliveries.accepted(producer) + 1);
    }
  }

  private void consume(Pace pace) throws InterruptedException {
    try {
      while (!ending && !threads.aborted()) {
        Taking way = pace.pick(mix.taking());
        for (int calls = pace.burst(); calls > 0 && !ending; calls--) {
          int before = deliveries.received();
          take(way, pace);
          if (deliveries.received() == before) {
            pace.idle();
          } else {
            pace.busy();
          }
        }
        pace.breathe();
        deliveries.measureBacklog();
      }
      while ((!producersDone || otherConsumersLeft.get() > 0) && !threads.aborted()) {
        pace.idle();
      }
      if (!threads.aborted()) {
        finish();
      }
    } finally {
      consumerDone = true;
    }
  }

  private void take(Taking way, Pace pace) throws InterruptedException {
    try {
      way.take(target, pace);
    } catch (InterruptedException | RuntimeException thrown) {
      if (!isExpected(thrown)) {
        throw thrown;
      }
    }
  }

  /** With no producer left, the queue must give up all that it holds, and then work as before. */
  private void finish() {
    deliveries.measureBacklog();
    pollAll();
    if (!closes) {
      int accepted = deliveries.accepted(0);
      if (target.queue().offer(new Element(deliveries.tag, 0, accepted))) {
        deliveries.setAccepted(0, accepted + 1);
        pollAll();
      } else {
        breaches.add(Breach.STALL, "stall: the queue is empty, and refuses an offer");
      }
    }
    deliveries.balance();
  }

  private void pollAll() {
    // A queue that repeats itself may never say that it is empty.
    for (long left = 2 * (deliveries.accepted() - deliveries.received()) + 16; left > 0; left--) {
      VarHandle.fullFence(); // As in Taking.FENCED_POLL.
      Object polled = target.queue().poll();
      if (polled == null) {
        return;
      }
      deliveries.receive(polled);
    }
  }

  private void observe(Pace pace) throws InterruptedException {
    long closeAt = pace.burst();
    do {
      switch (mix.observer()) {
        case NONE -> pace.spin(20_000);
        case SIZE -> observeSize(pace.burst());
        case ITERATOR -> iterate(pace);
        case INTERRUPTER -> pace.pick(workers).interrupt();
        case CLOSER -> closeAfter(closeAt, pace);
        case CONSUMER -> {
          consumeToo(pace);
          return;
        }
      }
      if (mix.observer().isTireless() && setup.rhythm().hot() && !threads.stopping()) {
        pace.breathe();
      } else {
        pace.nap();
      }
    } while (!consumerDone && !threads.aborted());
  }

  /** It goes on for a while after the last offer, which would release a consumer that is stuck. */
  private void consumeToo(Pace pace) throws InterruptedException {
    for (int left = CALLS_AFTER_LAST_OFFER;
        left > 0 && !threads.aborted();
        left -= ending ? 1 : 0) {
      take(pace.pick(mix.taking()), pace);
      pace.idle();
    }
    otherConsumersLeft.decrementAndGet();
  }

  private void observeSize(int calls) {
    boolean counts = target.subject().has(Trait.SIZE);
    boolean asks = target.subject().has(Trait.IS_EMPTY);
    int empty = 0;
    for (int call = 0; call < calls && !threads.stopping(); call++) {
      if (counts) {
        target.checkSize();
      }
      empty += asks && target.queue().isEmpty() ? 1 : 0;
    }
    breaches.count("times found empty", empty);
  }

  private void iterate(Pace pace) {
    long shown = Iteration.walk(target, pace);
    for (int left = 8 * pace.burst(); left > 0 && !threads.stopping(); ) {
      left -= 1 + Iteration.skim(target);
    }
    breaches.count(Iteration.SHOWN, shown);
  }

  private void closeAfter(long elements, Pace pace) {
    while (deliveries.received() < elements && !ending && !threads.stopping()) {
      pace.idle();
    }
    target.adapter().call(QueueMethod.CLOSE, target.queue());
    closeReturned = true;
  }
}
