package dev.jumpq.harness.contract;

import static dev.jumpq.harness.lockstep.Clause.optional;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.lockstep.Clause;
import dev.jumpq.harness.lockstep.Lockstep;
import dev.jumpq.harness.process.Daemons;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** The methods of {@link BlockingQueue}, in states where one thread can see them return. */
@SuppressWarnings("NullAway") // Some calls pass null, to see it refused.
final class BlockingClauses {
  private static final long[] ELAPSED_TIMEOUTS = {Long.MIN_VALUE, -1, 0, 1};
  private static final int STEPS_PER_THREAD = 16;

  private BlockingClauses() {}

  static List<Clause> all() {
    return List.of(
        optional(
                "blocking.take",
                "take gives the oldest element; on an empty queue an interrupt ends it.",
                BlockingClauses::take)
            .needing(Trait.TAKE),
        optional(
                "blocking.timedPoll",
                "A timed poll gives the oldest element, or null once any time-out has run out.",
                BlockingClauses::timedPoll)
            .needing(Trait.TIMED_POLL),
        optional(
                "blocking.put",
                "put refuses null, and adds where there is room; on a full queue an interrupt ends it.",
                BlockingClauses::put)
            .needing(Trait.PUT),
        optional(
                "blocking.timedOffer",
                "A timed offer refuses null, and adds where there is room or is false once any time-out has run out.",
                BlockingClauses::timedOffer)
            .needing(Trait.TIMED_OFFER),
        optional(
                "blocking.drainTo",
                "drainTo moves the oldest elements up to its limit, however large, and counts them. It refuses null and the queue itself.",
                BlockingClauses::drainTo)
            .needing(Trait.DRAIN_TO),
        optional(
                "blocking.remainingCapacity",
                "remainingCapacity is the room that is left.",
                BlockingClauses::remainingCapacity)
            .needing(Trait.TAKE));
  }

  private static void expectInterrupted(Lockstep state, String call, Lockstep.Action waits) {
    state.log("interrupted " + call);
    Thread.currentThread().interrupt();
    state.expectThrows("interrupted " + call, InterruptedException.class, waits);
    state.expect("the interrupt status after " + call, Thread.interrupted(), false);
  }

  private static void expectRefusal(Lockstep state, String call, Lockstep.Action passesNull) {
    state.expectThrows(call, NullPointerException.class, passesNull);
  }

  /**
   * Now and then makes a faulty call, which may throw and must change nothing. It runs on another
   * thread, so a lock that it leaves held stops the next call.
   */
  private static void callElsewhere(Lockstep state, String call, Callable<?> faulty)
      throws InterruptedException {
    if (state.random.nextInt(STEPS_PER_THREAD) == 0) {
      state.log(call + " on another thread");
      Daemons.start("other", new FutureTask<>(faulty)).join();
    }
  }

  private static long elapsedTimeout(Lockstep state) {
    return ELAPSED_TIMEOUTS[state.random.nextInt(ELAPSED_TIMEOUTS.length)];
  }

  private static void take(Lockstep state) throws InterruptedException {
    if (state.model.isEmpty()) {
      expectInterrupted(state, "take()", state.blocking()::take);
    } else {
      state.log("take");
      state.expect("take()", state.blocking().take(), state.removeFromModel());
    }
  }

  private static void timedPoll(Lockstep state) throws InterruptedException {
    if (state.model.isEmpty()) {
      expectInterrupted(state, "timed poll()", () -> state.blocking().poll(Long.MAX_VALUE, DAYS));
      callElsewhere(state, "poll(0, null)", () -> state.blocking().poll(0, null));
    }
    long nanos = state.model.isEmpty() ? elapsedTimeout(state) : Long.MAX_VALUE;
    String call = "poll(" + nanos + " ns)";
    state.log(call);
    state.expect(call, state.blocking().poll(nanos, NANOSECONDS), state.removeFromModel());
  }

  private static void put(Lockstep state) throws InterruptedException {
    Object element = state.fresh();
    if (state.room() == 0) {
      expectInterrupted(state, "put()", () -> state.blocking().put(element));
    } else {
      expectRefusal(state, "put(null)", () -> state.blocking().put(null));
      state.log("put");
      state.blocking().put(element);
      state.model.add(element);
    }
  }

  private static void timedOffer(Lockstep state) throws InterruptedException {
    Object element = state.fresh();
    boolean fits = state.room() > 0;
    if (!fits) {
      expectInterrupted(
          state, "timed offer()", () -> state.blocking().offer(element, Long.MAX_VALUE, DAYS));
      callElsewhere(state, "offer(0, null)", () -> state.blocking().offer(element, 0, null));
    } else {
      expectRefusal(state, "timed offer(null)", () -> state.blocking().offer(null, 0, DAYS));
    }
    long nanos = fits ? Long.MAX_VALUE : elapsedTimeout(state);
    String call = "offer(" + nanos + " ns)";
    state.log(call);
    state.expect(
        call,
        state.blocking().offer(element, nanos, NANOSECONDS),
        fits && state.model.add(element));
  }

  private static void drainTo(Lockstep state) {
    int limit = ExtraClauses.limit(state, state.model.size());
    expectRefusal(state, "drainTo(null)", () -> state.blocking().drainTo(null, limit));
    state.expectThrows(
        "drainTo(itself)",
        IllegalArgumentException.class,
        () -> state.blocking().drainTo(state.queue, 1));
    List<Object> moved = new ArrayList<>();
    state.log("drainTo up to " + limit);
    int count =
        limit == Integer.MAX_VALUE && state.random.nextBoolean()
            ? state.blocking().drainTo(moved)
            : state.blocking().drainTo(moved, limit);
    state.expect("drainTo() up to " + limit, moved, state.removeFromModel(limit));
    state.expect("drainTo() as its count", count, moved.size());
  }

  private static void remainingCapacity(Lockstep state) {
    int remaining = state.blocking().remainingCapacity();
    // An unbounded queue may or may not count down from the largest int.
    if (state.capacity != Subject.UNBOUNDED || remaining != Integer.MAX_VALUE) {
      state.expect("remainingCapacity()", remaining, state.room());
    }
  }
}
