package dev.jumpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.Reference;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

/** A small heap really runs out. The faults suite fails each allocation in each interleaving. */
class OutOfMemoryTest {
  @Test
  void aQueueThatCannotGrowLosesNothingAndGoesOn() throws IOException, InterruptedException {
    OwnJvm.assertSucceeds(Exhaust.class, "-Xmx16m", "-XX:+UseSerialGC");
  }

  static final class Exhaust {
    private static final String ELEMENT = "element";
    private static final String[] BATCH = {ELEMENT, ELEMENT, ELEMENT};

    private Exhaust() {}

    public static void main(String[] arguments) throws Exception {
      exhaust(MpscQueue.growable(2, Integer.MAX_VALUE), queue -> queue.offer(ELEMENT) ? 1 : 0);
      exhaust(MpscQueue.growable(2, Integer.MAX_VALUE), queue -> queue.offerBatch(BATCH, 0, 3));
      exhaust(MpscBlockingQueue.unbounded(1 << 19), queue -> queue.offer(ELEMENT) ? 1 : 0);
      failAWaitingProducer();
    }

    private static void exhaust(MpscQueue<String> queue, ToIntFunction<MpscQueue<String>> offer) {
      long accepted = 0;
      try {
        while (true) {
          accepted += offer.applyAsInt(queue);
        }
      } catch (OutOfMemoryError expected) {
        assertThat(queue.offeredCount()).isEqualTo(accepted);
      }
      assertThat(queue.drain(element -> {}, Integer.MAX_VALUE)).isEqualTo(accepted);
      assertThat(queue.offer("after")).isTrue();
      assertThat(queue.poll()).isEqualTo("after");
    }

    /** The poll that makes room links a chunk for the waiter. The error is the waiter's. */
    private static void failAWaitingProducer() throws InterruptedException {
      int chunk = 1 << 18;
      MpscBlockingQueue<String> queue = MpscBlockingQueue.bounded(chunk, 2 * (chunk - 1));
      while (queue.remainingCapacity() > 0) {
        queue.add(ELEMENT);
      }
      Call<String> waiter = Call.parkedPut(queue, "refused");
      String polled = pollWithoutMemory(queue);
      assertThat(polled).isEqualTo(ELEMENT);
      assertThatThrownBy(waiter::result).hasCauseInstanceOf(OutOfMemoryError.class);
      assertThat(queue.remainingCapacity()).isEqualTo(1);
      assertThat(queue.offer("after")).isTrue();
    }

    /** Leaves the heap with room for small objects, and none for a chunk. */
    private static String pollWithoutMemory(MpscQueue<String> queue) {
      byte[][] ballast = new byte[1000][];
      try {
        for (int i = 0; i < ballast.length; i++) {
          ballast[i] = new byte[1 << 17];
        }
      } catch (OutOfMemoryError full) {
        ballast[0] = null;
      }
      try {
        return queue.poll();
      } finally {
        Reference.reachabilityFence(ballast);
      }
    }
  }
}
