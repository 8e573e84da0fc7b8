package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

/** States that two consumers leave in a plain queue. The faults suite runs the races themselves. */
class SecondConsumerTest {
  private static void assertNoticed(Call<?> poll) {
    assertThatIllegalStateException().isThrownBy(poll::result).withMessageContaining("consumer");
  }

  @Test
  void anIndexThatHasSteppedBack() {
    MpscQueue<Integer> queue = filled(MpscQueue.fixed(8), 3);
    Queues.pollAll(queue);
    queue.consumerIndex = MpscQueue.STEP;
    assertNoticed(Call.start(queue::poll));
  }

  @Test
  void anIndexThatHasOvertakenTheProducers() {
    MpscQueue<Integer> queue = MpscQueue.fixed(8);
    queue.consumerIndex = MpscQueue.STEP;
    assertNoticed(Call.start(queue::poll));
    assertNoticed(Call.start(queue::relaxedPoll));
  }

  @Test
  void aChunkThatHasSteppedBack() {
    MpscQueue<Integer> queue = filled(MpscQueue.unbounded(2), 4);
    Object[] first = queue.consumerChunk;
    queue.drain(element -> {}, 2);
    queue.consumerChunk = first;
    assertNoticed(Call.start(queue::poll));
  }

  @Test
  void twoConsumersThatWaitForAnEmptiedSlot() {
    MpscQueue<Integer> queue = filled(MpscQueue.fixed(8), 3);
    queue.poll();
    queue.consumerIndex = 0;
    List.of(Call.start(queue::poll), Call.start(queue::poll))
        .forEach(SecondConsumerTest::assertNoticed);
  }
}
