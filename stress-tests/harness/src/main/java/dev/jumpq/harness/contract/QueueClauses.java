package dev.jumpq.harness.contract;

import static dev.jumpq.harness.lockstep.Clause.optional;
import static dev.jumpq.harness.lockstep.Clause.required;

import dev.jumpq.harness.lockstep.Clause;
import dev.jumpq.harness.lockstep.Lockstep;
import dev.jumpq.harness.subject.Trait;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;

/** The methods that {@link java.util.Queue} declares, and the two that count. */
final class QueueClauses {
  static final Clause POLL =
      required("queue.poll", "poll gives each element once, oldest first, then null.", state -> {});

  static final Clause OFFER =
      required(
          "queue.offer",
          "offer is true below the capacity and false at it, whatever came before.",
          QueueClauses::offer);

  static final Clause EXTREME_SIZES =
      required(
          "queue.extremeSizes",
          "At sizes up to 2^30 the queue works, or its constructor refuses them cleanly.",
          state -> {
            offer(state);
            if (state.subject.has(Trait.SIZE)) {
              size(state);
            }
          });

  /** The methods that look at a queue and leave it as it is. */
  static final List<Clause> LOOKS =
      List.of(
          required(
                  "queue.peek",
                  "peek shows the oldest element, or null, and leaves it there.",
                  state -> state.expect("peek()", state.queue.peek(), state.model.peek()))
              .needing(Trait.PEEK),
          required("queue.size", "size is the number of elements.", QueueClauses::size)
              .needing(Trait.SIZE),
          required(
                  "queue.isEmpty",
                  "isEmpty is true just when there is no element.",
                  state -> state.expect("isEmpty()", state.queue.isEmpty(), state.model.isEmpty()))
              .needing(Trait.IS_EMPTY));

  private QueueClauses() {}

  static List<Clause> others() {
    return List.of(
        optional(
            "queue.add",
            "add is offer, but throws IllegalStateException when the queue is full.",
            QueueClauses::add),
        optional(
            "queue.remove",
            "remove is poll, but throws NoSuchElementException when the queue is empty.",
            QueueClauses::remove),
        optional(
            "queue.element",
            "element is peek, but throws NoSuchElementException when the queue is empty.",
            QueueClauses::element),
        required(
            "queue.null",
            "offer(null) throws NullPointerException, and leaves the queue as it was.",
            QueueClauses::offerNull),
        required(
            "queue.equalElements",
            "An element that equals one in the queue, or is the same object, is added like any other.",
            QueueClauses::offerAgain),
        required(
                "queue.otherConsumer",
                "poll gives the oldest element to whichever thread calls it.",
                QueueClauses::pollElsewhere)
            .needing(Trait.MANY_CONSUMERS));
  }

  private static void offer(Lockstep state) {
    int before = state.model.size();
    if (before > state.capacity) {
      throw state.mismatch("the queue accepted more than its capacity");
    }
    state.expect("offer() to " + before + " elements", state.offer(), before < state.capacity);
  }

  private static void size(Lockstep state) {
    state.expect("size()", state.queue.size(), state.model.size());
  }

  private static void add(Lockstep state) {
    Object element = state.fresh();
    state.log("add");
    if (state.room() == 0) {
      state.expectThrows("add()", IllegalStateException.class, () -> state.queue.add(element));
    } else {
      state.expect("add()", state.queue.add(element), state.model.add(element));
    }
  }

  private static void remove(Lockstep state) {
    state.log("remove");
    if (state.model.isEmpty()) {
      state.expectThrows("remove()", NoSuchElementException.class, state.queue::remove);
    } else {
      state.expect("remove()", state.queue.remove(), state.removeFromModel());
    }
  }

  private static void element(Lockstep state) {
    if (state.model.isEmpty()) {
      state.expectThrows("element()", NoSuchElementException.class, state.queue::element);
    } else {
      state.expect("element()", state.queue.element(), state.model.element());
    }
  }

  @SuppressWarnings("NullAway") // The point of the clause.
  private static void offerNull(Lockstep state) {
    if (state.room() > 0) {
      state.log("offer(null)");
      state.expectThrows("offer(null)", NullPointerException.class, () -> state.queue.offer(null));
    }
  }

  private static void offerAgain(Lockstep state) {
    if (!state.model.isEmpty() && state.room() > 0) {
      Object last = state.model.getLast();
      Object element =
          List.of(last, ((Integer) last).intValue(), state.anyHeld()).get(state.random.nextInt(3));
      state.log("offer of " + element + " again");
      state.expect(
          "offer() of an equal element", state.queue.offer(element), state.model.add(element));
    }
  }

  private static void pollElsewhere(Lockstep state) {
    state.log("poll on another thread");
    Object polled = CompletableFuture.supplyAsync(state.queue::poll).join();
    state.expect("poll() on another thread", polled, state.removeFromModel());
  }
}
