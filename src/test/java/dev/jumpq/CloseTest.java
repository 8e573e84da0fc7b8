package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.Variant.Form;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CloseTest {
  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void refusesLaterOffersAndDeliversEarlierOnes(Variant variant) {
    MpscQueue<Integer> queue = filled(variant.create(4, 16), 5);
    assertThat(queue.isClosed()).isFalse();
    queue.close();
    queue.close();
    assertThat(queue.isClosed()).isTrue();
    assertThat(queue.offer(6)).isFalse();
    assertThat(queue.tryOffer(6)).isFalse();
    assertThat(queue.offerIfSizeBelow(6, 16)).isFalse();
    assertThat(queue.offerBatch(new Integer[] {6}, 0, 1)).isZero();
    assertThatThrownBy(() -> queue.add(6)).isInstanceOf(QueueClosedException.class);
    assertThat(pollAll(queue)).isEqualTo(range(1, 5));
  }

  @Test
  void addTellsFullFromClosed() {
    assertThatThrownBy(() -> filled(MpscQueue.fixed(1), 2))
        .isExactlyInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @EnumSource
  void blockingCallsDeliverWhatIsLeftAndThenStopWaiting(Form form) throws InterruptedException {
    MpscBlockingQueue<Integer> queue = filled(form.blocking(2, 4), 2);
    queue.close();
    assertThatThrownBy(() -> queue.put(3)).isInstanceOf(QueueClosedException.class);
    assertThat(queue.offer(3, 1, DAYS)).isFalse();
    assertThat(queue.take()).isEqualTo(1);
    assertThat(queue.poll(1, DAYS)).isEqualTo(2);
    assertThatThrownBy(queue::take).isInstanceOf(QueueClosedException.class);
    assertThat(queue.poll(1, DAYS)).isNull();
    assertThat(queue.drain(element -> {}, 1, 1, DAYS)).isZero();
  }

  @Test
  void wakesTheConsumer() throws Exception {
    MpscBlockingQueue<Integer> queue = MpscBlockingQueue.unbounded(2);
    Call<Integer> take = Call.parkedIn(queue, queue::take);
    queue.close();
    assertThatThrownBy(take::result).isInstanceOf(QueueClosedException.class);
  }

  @ParameterizedTest
  @MethodSource(Variant.BOUNDED_FORMS)
  void wakesEveryProducer(Form form) throws Exception {
    MpscBlockingQueue<Integer> queue = filled(form.blocking(2, 3), 3);
    List<Call<Integer>> puts = List.of(Call.parkedPut(queue, 4), Call.parkedPut(queue, 5));
    Call<Boolean> timed = Call.parkedIn(queue, () -> queue.offer(6, 1, DAYS));
    queue.close();
    for (Call<Integer> put : puts) {
      assertThatThrownBy(put::result).isInstanceOf(QueueClosedException.class);
    }
    assertThat(timed.result()).isFalse();
    assertThat(pollAll(queue)).isEqualTo(range(1, 3));
  }

  @ParameterizedTest
  @EnumSource
  void underLoadExactlyTheAcceptedElementsArrive(Form form) throws Exception {
    for (int round = 0; round < 10; round++) {
      MpscBlockingQueue<Integer> queue = form.blocking(2, 20);
      Callable<Integer> producer =
          () -> {
            int accepted = 0;
            while (accepted < 50_000 && queue.offer(1, 1, DAYS)) {
              accepted++;
            }
            return accepted;
          };
      Call<Integer> one = Call.start(producer);
      Call<Integer> other = Call.start(producer);
      int delivered = 0;
      while (queue.poll(1, DAYS) != null) {
        if (++delivered == 100 + round) {
          queue.close();
        }
      }
      assertThat(delivered).isEqualTo(one.result() + other.result());
    }
  }
}
