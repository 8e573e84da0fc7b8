package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.Variant.Form;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BlockingTest {
  private interface BlockingCall {
    Object on(BlockingQueue<Integer> queue) throws InterruptedException;
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfOfferWakesTheConsumer(Form form) throws Exception {
    MpscBlockingQueue<Integer> queue = form.blocking(2, 8);
    List<Callable<?>> offers =
        List.of(
            () -> queue.offer(1),
            () -> queue.add(1),
            () -> queue.tryOffer(1),
            () -> queue.offerIfSizeBelow(1, 1),
            () -> queue.offer(1, 1, DAYS),
            () -> queue.offerBatch(new Integer[] {1, 2, 3}, 0, 3));
    for (Callable<?> offer : offers) {
      Call<Integer> take = Call.parkedIn(queue, queue::take);
      offer.call();
      assertThat(take.result()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBatchWakesAConsumerForEachElementAndCloseWakesTheRest(Form form) throws Exception {
    MpscBlockingQueue<Integer> queue = form.blocking(2, 8);
    List<Call<Integer>> polls = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      polls.add(Call.parkedIn(queue, () -> queue.poll(1, DAYS)));
    }
    queue.offerBatch(new Integer[] {1, 2, 3}, 0, 3);
    while (!queue.isEmpty()) {
      Thread.sleep(1);
    }
    queue.close();
    List<Integer> results = new ArrayList<>();
    for (Call<Integer> poll : polls) {
      results.add(poll.result());
    }
    assertThat(results).containsExactlyInAnyOrder(1, 2, 3, null, null);
  }

  @ParameterizedTest
  @MethodSource(Variant.BOUNDED_FORMS)
  void everyKindOfRemovalWakesAProducer(Form form) throws Exception {
    List<Consumer<MpscBlockingQueue<Integer>>> removals =
        List.of(
            MpscQueue::poll,
            MpscQueue::relaxedPoll,
            MpscQueue::clear,
            queue -> queue.drain(element -> {}, 1),
            queue -> queue.remove(2),
            queue -> queue.removeIf(element -> element == 3),
            queue -> queue.drainTo(new ArrayList<>()));
    for (Consumer<MpscBlockingQueue<Integer>> removal : removals) {
      MpscBlockingQueue<Integer> queue = filled(form.blocking(2, 3), 3);
      Call<Integer> put = Call.parkedPut(queue, 4);
      removal.accept(queue);
      put.result();
      assertThat(pollAll(queue)).endsWith(4);
    }
  }

  @ParameterizedTest
  @MethodSource(Variant.BOUNDED_FORMS)
  void waitingProducersGoInOrderAndBeforeNewcomers(Form form) throws Exception {
    MpscBlockingQueue<Integer> queue = filled(form.blocking(2, 3), 3);
    for (int element : range(4, 9)) {
      Call.parkedPut(queue, element);
    }
    for (int element : range(1, 6)) {
      assertThat(queue.poll()).isEqualTo(element);
      assertThat(queue.offer(0)).isFalse();
    }
    assertThat(pollAll(queue)).isEqualTo(range(7, 9));
  }

  @Test
  void interruptsAndSpentTimeOutsAreAsInTheJdk() {
    List<BlockingCall> calls = new ArrayList<>();
    for (long nanos : new long[] {Long.MIN_VALUE, -1, 0, 1}) {
      calls.add(queue -> queue.poll(nanos, NANOSECONDS));
      calls.add(queue -> queue.offer(9, nanos, NANOSECONDS));
    }
    for (int size : range(0, 2)) {
      for (BlockingCall call : calls) {
        assertAsInTheJdk(call, size, false);
        assertAsInTheJdk(call, size, true);
      }
      assertAsInTheJdk(BlockingQueue::take, size, true);
      assertAsInTheJdk(BlockingTest::put, size, true);
    }
  }

  private static Object put(BlockingQueue<Integer> queue) throws InterruptedException {
    queue.put(9);
    return "put";
  }

  private static void assertAsInTheJdk(BlockingCall call, int size, boolean interrupted) {
    assertThat(outcome(call, filled(MpscBlockingQueue.fixed(2), size), interrupted))
        .isEqualTo(outcome(call, filled(new LinkedBlockingQueue<>(2), size), interrupted));
  }

  private static String outcome(
      BlockingCall call, BlockingQueue<Integer> queue, boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Object result;
    try {
      result = call.on(queue);
    } catch (InterruptedException e) {
      result = "threw";
    }
    return result + ", left " + queue + ", flag " + Thread.interrupted();
  }

  @Test
  void anInterruptedConsumerTakesNothing() throws Exception {
    MpscBlockingQueue<Integer> queue = MpscBlockingQueue.unbounded(2);
    Call<Integer> take = Call.parkedIn(queue, queue::take);
    take.thread.interrupt();
    assertThatThrownBy(take::result).isInstanceOf(InterruptedException.class);
    Call<Integer> next = Call.parkedIn(queue, () -> queue.poll(Long.MAX_VALUE - 1, NANOSECONDS));
    queue.add(1);
    assertThat(next.result()).isEqualTo(1);
  }

  @Test
  void anInterruptedProducerAddsNothingAndHoldsUpNobody() throws Exception {
    MpscBlockingQueue<Integer> queue = filled(MpscBlockingQueue.fixed(1), 1);
    Call<Integer> first = Call.parkedPut(queue, 2);
    Call<Boolean> second = Call.parkedIn(queue, () -> queue.offer(3, Long.MAX_VALUE, DAYS));
    first.thread.interrupt();
    assertThatThrownBy(first::result).isInstanceOf(InterruptedException.class);
    assertThat(pollAll(queue)).containsExactly(1, 3);
    assertThat(second.result()).isTrue();
  }

  @Test
  void aTimeOutIsNotCutShortByAStrayWakeUp() throws InterruptedException {
    MpscBlockingQueue<Integer> queue = MpscBlockingQueue.fixed(1);
    long start = System.nanoTime();
    LockSupport.unpark(Thread.currentThread());
    assertThat(queue.poll(30, MILLISECONDS)).isNull();
    queue.add(1);
    LockSupport.unpark(Thread.currentThread());
    assertThat(queue.offer(2, 30, MILLISECONDS)).isFalse();
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(60));
    assertThat(pollAll(queue)).containsExactly(1);
  }

  /** After a long run, which is when a thread spins first. */
  @Test
  void aWaitingThreadUsesNoCpu() throws Exception {
    MpscBlockingQueue<Integer> empty = filled(MpscBlockingQueue.fixed(64), 64);
    MpscBlockingQueue<Integer> full = filled(MpscBlockingQueue.fixed(64), 64);
    empty.clear();
    full.clear();
    filled(full, 64);
    List<Call<Integer>> calls = List.of(Call.parkedIn(empty, empty::take), Call.parkedPut(full, 0));
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (Call<Integer> call : calls) {
      long used;
      do { // Until it has gone from Java's park into the kernel's.
        used = threads.getThreadCpuTime(call.thread.getId());
        Thread.sleep(50);
      } while (threads.getThreadCpuTime(call.thread.getId()) != used);
      assertThat(used).isPositive();
      assertThat(call.thread.getState()).isEqualTo(Thread.State.WAITING);
      call.thread.interrupt();
    }
  }

  @Test
  void aTimedDrainWaitsForTheFirstElementOnly() throws Exception {
    MpscBlockingQueue<Integer> queue = MpscBlockingQueue.unbounded(2);
    List<Integer> drained = new ArrayList<>();
    assertThat(queue.drain(drained::add, 0, 1, DAYS)).isZero();
    assertThat(queue.drain(drained::add, 9, 1, MILLISECONDS)).isZero();
    Call<Integer> drain = Call.parkedIn(queue, () -> queue.drain(drained::add, 2, 1, DAYS));
    queue.offerBatch(new Integer[] {1, 2, 3}, 0, 3);
    assertThat(drain.result()).isEqualTo(2);
    assertThat(queue.drain(drained::add, 9, 1, DAYS)).isEqualTo(1);
    assertThat(drained).containsExactly(1, 2, 3);
  }

  @Test
  void drainToMovesAtMostWhatItIsAsked() {
    MpscBlockingQueue<Integer> queue = filled(MpscBlockingQueue.bounded(2, 8), 5);
    List<Integer> target = new ArrayList<>();
    assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
    assertThat(queue.drainTo(target, -1)).isZero();
    assertThat(queue.drainTo(target, 2)).isEqualTo(2);
    assertThat(queue.remainingCapacity()).isEqualTo(5);
    assertThat(queue.drainTo(target)).isEqualTo(3);
    assertThat(target).isEqualTo(range(1, 5));
  }
}
