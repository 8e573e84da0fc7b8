package dev.jumpq.harness.contract;

import static dev.jumpq.harness.lockstep.Clause.optional;

import dev.jumpq.harness.lockstep.Clause;
import dev.jumpq.harness.lockstep.Lockstep;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;

/** Methods beyond {@link Queue}, for the subjects that have them. */
final class ExtraClauses {
  private static final int[] EXTREME_LIMITS = {1 << 30, (1 << 30) + 1, Integer.MAX_VALUE};

  /** A fill may go all the way to its limit, so only a capacity up to this meets an extreme one. */
  private static final int LARGEST_FILLED_CAPACITY = 1 << 17;

  static final Clause CLOSE =
      optional(
              "extra.close",
              "close may be repeated, refuses later offers and keeps what was accepted.",
              ExtraClauses::close)
          .needing(Trait.CLOSE);

  private ExtraClauses() {}

  static List<Clause> others() {
    return List.of(
        optional(
                "extra.tryOffer",
                "With no other producer, tryOffer is offer.",
                state -> offerOne(state, QueueMethod.TRY_OFFER, state.room() > 0, state.fresh()))
            .needing(Trait.TRY_OFFER),
        optional(
                "extra.offerIfSizeBelow",
                "offerIfSizeBelow adds just when the size is below both the threshold and the"
                    + " capacity.",
                ExtraClauses::offerIfSizeBelow)
            .needing(Trait.OFFER_IF_SIZE_BELOW),
        optional(
                "extra.offerBatch",
                "offerBatch adds the longest prefix of its range that fits, in order.",
                ExtraClauses::offerBatch)
            .needing(Trait.OFFER_BATCH),
        optional(
                "extra.relaxedPoll",
                "With no offer in flight, relaxedPoll is poll.",
                state -> {
                  state.log("relaxedPoll");
                  state.expect(
                      "relaxedPoll()",
                      state.call(QueueMethod.RELAXED_POLL),
                      state.removeFromModel());
                })
            .needing(Trait.RELAXED_POLL),
        optional(
                "extra.relaxedPeek",
                "With no offer in flight, relaxedPeek is peek.",
                state ->
                    state.expect(
                        "relaxedPeek()", state.call(QueueMethod.RELAXED_PEEK), state.model.peek()))
            .needing(Trait.RELAXED_PEEK),
        optional(
            "extra.drain",
            "drain hands over the oldest elements up to its limit, however large, and counts them.",
            ExtraClauses::drain),
        optional(
            "extra.fill",
            "fill adds each element that it asks for, within its limit and the capacity, and"
                + " counts them.",
            ExtraClauses::fill),
        optional("extra.capacity", "capacity is the queue's bound.", ExtraClauses::capacity),
        optional(
            "extra.counts",
            "offeredCount and polledCount are the numbers of elements ever added and removed.",
            state -> {
              long removed = state.removedCount();
              long added = removed + state.model.size();
              state.expect("offeredCount()", state.call(QueueMethod.OFFERED_COUNT), added);
              state.expect("polledCount()", state.call(QueueMethod.POLLED_COUNT), removed);
            }));
  }

  /**
   * A limit that is mostly near {@code around}, and sometimes so large that doubling it overflows.
   */
  static int limit(Lockstep state, int around) {
    return state.random.nextInt(4) == 0
        ? EXTREME_LIMITS[state.random.nextInt(EXTREME_LIMITS.length)]
        : state.random.nextInt(Math.min(around, 100) + 3);
  }

  /** The element is the first argument. */
  private static void offerOne(
      Lockstep state, QueueMethod method, boolean accepted, Object... arguments) {
    String call = method.toString() + List.of(arguments);
    state.log(call);
    state.expect(call, state.call(method, arguments), accepted);
    if (accepted) {
      state.model.add(arguments[0]);
    }
  }

  private static void offerIfSizeBelow(Lockstep state) {
    int threshold = limit(state, state.model.size());
    boolean accepted = state.model.size() < Math.min(threshold, state.capacity);
    offerOne(state, QueueMethod.OFFER_IF_SIZE_BELOW, accepted, state.fresh(), threshold);
  }

  private static void offerBatch(Lockstep state) {
    int offset = state.random.nextInt(3);
    int length = state.random.nextInt(12);
    List<Object> elements = state.fresh(offset + length + 1);
    int fitting = Math.min(length, state.room());
    state.log("offerBatch of " + length);
    int added = state.subject.adapter().offerBatch(state.queue, elements.toArray(), offset, length);
    state.expect("offerBatch() of " + length, added, fitting);
    state.model.addAll(elements.subList(offset, offset + fitting));
  }

  private static void drain(Lockstep state) {
    int limit = limit(state, state.model.size());
    List<Object> received = new ArrayList<>();
    state.log("drain up to " + limit);
    int count = state.subject.adapter().drain(state.queue, received::add, limit);
    state.expect("drain() up to " + limit, received, state.removeFromModel(limit));
    state.expect("drain() as its count", count, received.size());
  }

  private static void fill(Lockstep state) {
    int limit =
        state.capacity <= LARGEST_FILLED_CAPACITY ? limit(state, 8) : state.random.nextInt(9);
    int most = Math.min(limit, state.room());
    List<Object> supplied = new ArrayList<>();
    state.log("fill up to " + limit);
    int count =
        state
            .subject
            .adapter()
            .fill(
                state.queue,
                () -> {
                  if (supplied.size() == most) {
                    throw state.mismatch(
                        "fill() up to %d asked for more than %d".formatted(limit, most));
                  }
                  supplied.add(state.fresh());
                  return supplied.get(supplied.size() - 1);
                },
                limit);
    state.expect("fill() up to " + limit + " as its count", count, supplied.size());
    state.model.addAll(supplied);
  }

  private static void capacity(Lockstep state) {
    int stated = (Integer) Objects.requireNonNull(state.call(QueueMethod.CAPACITY));
    // Queues spell "unbounded" as the largest int or as a negative one.
    state.expect("capacity()", stated < 0 ? Subject.UNBOUNDED : stated, state.capacity);
  }

  private static void close(Lockstep state) {
    boolean closes = state.random.nextInt(16) == 0;
    if (closes) {
      state.log("close");
      state.call(QueueMethod.CLOSE);
      state.closed = true;
    }
    state.expect("isClosed()", state.call(QueueMethod.IS_CLOSED), state.closed);
    if (state.closed) {
      state.expect("offer() after close()", state.offer(), false);
    }
    if (state.closed && state.subject.has(Trait.SIZE)) {
      state.expect("size() after close()", state.queue.size(), state.model.size());
    }
  }
}
