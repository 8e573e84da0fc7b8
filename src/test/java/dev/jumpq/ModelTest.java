package dev.jumpq;

import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Any sequence of calls gives the answers of an ArrayDeque with a capacity. */
class ModelTest {
  enum Op {
    OFFER,
    TRY_OFFER,
    OFFER_IF_SIZE_BELOW,
    OFFER_BATCH,
    POLL,
    RELAXED_POLL,
    PEEK,
    RELAXED_PEEK,
    DRAIN,
    CLEAR,
    CLOSE
  }

  /** The count is the call's argument, if it has one, or else the number of calls. */
  record Step(Op op, int count) {}

  @Property(seed = "1", tries = 1500)
  void agreesWithArrayDeque(
      @ForAll("variants") Variant variant,
      @ForAll @IntRange(min = 1, max = 20) int chunk,
      @ForAll @IntRange(min = 1, max = 70) int capacity,
      @ForAll("positions") long position,
      @ForAll("walks") List<Step> walk) {
    Lockstep both =
        new Lockstep(variant.createAt(position, chunk, capacity), variant.capacity(capacity));
    for (Step step : walk) {
      both.take(step);
      assertThat(List.copyOf(both.queue)).isEqualTo(List.copyOf(both.model));
      assertThat(both.queue.size()).isEqualTo(both.model.size());
      assertThat(both.queue.isEmpty()).isEqualTo(both.model.isEmpty());
      assertThat(both.queue.offeredCount()).isEqualTo(position + both.added);
      assertThat(both.queue.polledCount()).isEqualTo(position + both.added - both.model.size());
    }
    assertThat(both.queue.toString()).isEqualTo(both.model.toString());
    assertThat(pollAll(both.queue)).isEqualTo(pollAll(both.model));
  }

  @Provide
  Arbitrary<Variant> variants() {
    return Arbitraries.of(Variant.all());
  }

  /** Just short of where a position, or the index that is twice it, overflows an int. */
  @Provide
  Arbitrary<Long> positions() {
    return Combinators.combine(
            Arbitraries.of(40L, 1L << 30, 1L << 31, 1L << 32, 1L << 33, 1L << 60),
            Arbitraries.integers().between(0, 40))
        .as((edge, before) -> edge - before);
  }

  /** Closing is rare, since little happens after it. */
  @Provide
  Arbitrary<List<Step>> walks() {
    return Combinators.combine(Arbitraries.of(Op.class), Arbitraries.integers().between(0, 40))
        .as(Step::new)
        .filter(step -> step.op != Op.CLOSE || step.count == 7)
        .list()
        .ofMaxSize(60);
  }

  private static final class Lockstep {
    final MpscQueue<Integer> queue;
    final ArrayDeque<Integer> model = new ArrayDeque<>();
    int capacity;
    int added;

    Lockstep(MpscQueue<Integer> queue, int capacity) {
      this.queue = queue;
      this.capacity = capacity;
    }

    void take(Step step) {
      int count = step.count;
      switch (step.op) {
        case OFFER -> repeat(count, () -> accept(queue.offer(added), capacity));
        case TRY_OFFER -> repeat(count, () -> accept(queue.tryOffer(added), capacity));
        case OFFER_IF_SIZE_BELOW ->
            accept(queue.offerIfSizeBelow(added, count), Math.min(count, capacity));
        case OFFER_BATCH -> {
          Integer[] padded = range(added - 3, added + count + 3).toArray(Integer[]::new);
          int accepted = queue.offerBatch(padded, 3, count);
          for (int i = 0; i < count; i++) {
            accept(i < accepted, capacity);
          }
          assertThat(accepted).isBetween(0, count);
        }
        case POLL -> repeat(count, () -> assertThat(queue.poll()).isEqualTo(model.poll()));
        case RELAXED_POLL ->
            repeat(count, () -> assertThat(queue.relaxedPoll()).isEqualTo(model.poll()));
        case PEEK -> assertThat(queue.peek()).isEqualTo(model.peek());
        case RELAXED_PEEK -> assertThat(queue.relaxedPeek()).isEqualTo(model.peek());
        case DRAIN -> {
          List<Integer> expected = model.stream().limit(count).toList();
          repeat(count, model::poll);
          List<Integer> drained = new ArrayList<>();
          assertThat(queue.drain(drained::add, count)).isEqualTo(expected.size());
          assertThat(drained).isEqualTo(expected);
        }
        case CLEAR -> {
          queue.clear();
          model.clear();
        }
        case CLOSE -> {
          queue.close();
          capacity = 0;
        }
      }
    }

    private void accept(boolean accepted, int limit) {
      assertThat(accepted).isEqualTo(model.size() < limit);
      if (accepted) {
        model.add(added++);
      }
    }

    private static void repeat(int times, Runnable call) {
      for (int i = 0; i < times; i++) {
        call.run();
      }
    }
  }
}
