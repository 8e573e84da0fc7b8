package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static java.lang.Integer.MAX_VALUE;
import static java.lang.Integer.MIN_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.Variant.Form;
import java.util.Iterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arguments that are wrong, and arguments at the ends of their range. */
class ArgumentsTest {
  @ParameterizedTest
  @ValueSource(ints = {MIN_VALUE, -1, 0, (1 << 30) + 1, MAX_VALUE})
  void aBadChunkSizeIsNamedWithItsRange(int size) {
    for (Variant variant : Variant.all()) {
      String name = variant.form() == Form.FIXED ? "capacity" : "chunkSize";
      assertThatIllegalArgumentException()
          .isThrownBy(() -> variant.create(size, size))
          .withMessage("%s is %s, but must be from 1 to 1073741824", name, size);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {MIN_VALUE, -1, 0})
  void aBadCapacityIsNamedWithItsRange(int capacity) {
    for (Form form : Variant.boundedForms()) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> form.plain(8, capacity))
          .withMessageStartingWith("capacity is %s, but must be from 1 to ", capacity);
    }
  }

  @ParameterizedTest
  @CsvSource({"1,2", "2,2", "3,4", "1024,1024", "536870913,1073741824", "1073741824,1073741824"})
  void chunkSizesRoundUp(int asked, int rounded) {
    assertThat(Shape.unbounded(asked).firstChunkSize()).isEqualTo(rounded);
    assertThat(Shape.fixed(asked)).isEqualTo(new Shape(rounded, rounded, asked));
    assertThat(Shape.growable(asked, MAX_VALUE)).isEqualTo(new Shape(rounded, 1 << 30, MAX_VALUE));
  }

  @ParameterizedTest
  @MethodSource(Variant.BOUNDED_FORMS)
  void aChunkIsNoLargerThanTheCapacityNeeds(Form form) {
    MpscQueue<Integer> queue = filled(form.plain(1 << 30, 3), 3);
    assertThat(queue.offer(4)).isFalse();
    assertThat(queue.capacity()).isEqualTo(3);
    assertThat(queue.producerChunk).hasSize(4 + 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"BOUNDED", "GROWABLE"})
  void theLargestCapacityIsExact(Form form) {
    MpscBlockingQueue<Integer> queue = form.blocking(2, MAX_VALUE);
    pretendToHold(queue, MAX_VALUE - 5);
    assertThat(queue.remainingCapacity()).isEqualTo(5);
    assertThat(queue.offer(1)).isTrue();
    assertThat(queue.offerBatch(range(1, 9).toArray(Integer[]::new), 0, 9)).isEqualTo(4);
    assertThat(queue.offer(1)).isFalse();
    assertThat(queue.size()).isEqualTo(MAX_VALUE);
    assertThat(queue.remainingCapacity()).isZero();
  }

  @Test
  void anUnboundedQueueGoesPastTheLargestSize() {
    MpscBlockingQueue<Integer> queue = MpscBlockingQueue.unbounded(2);
    pretendToHold(queue, (1L << 32) - 1);
    assertThat(queue.offer(1)).isTrue();
    assertThat(queue.offerIfSizeBelow(2, MAX_VALUE)).isFalse();
    assertThat(queue.isEmpty()).isFalse();
    assertThat(queue.size()).isEqualTo(MAX_VALUE);
    assertThat(queue.capacity()).isEqualTo(MAX_VALUE);
    assertThat(queue.remainingCapacity()).isEqualTo(MAX_VALUE);
    assertThat(queue.offeredCount()).isEqualTo(1L << 32);
  }

  /** Moves the producers' side on, as if earlier chunks held the elements. */
  private static void pretendToHold(MpscQueue<?> queue, long count) {
    queue.producerIndex = queue.producerChunkStart = count * MpscQueue.STEP;
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void limitsMayBeAnyInt(Variant variant) {
    MpscQueue<Integer> queue = filled(variant.create(2, 8), 3);
    assertThat(queue.offerIfSizeBelow(0, MIN_VALUE)).isFalse();
    assertThat(queue.offerIfSizeBelow(4, MAX_VALUE)).isTrue();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> queue.drain(element -> {}, -1))
        .withMessage("limit is -1, but must be 0 or more");
    assertThat(queue.drain(element -> {}, 0)).isZero();
    assertThat(queue.drain(element -> {}, MAX_VALUE)).isEqualTo(4);
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void aRefusedArgumentAddsNothing(Variant variant) {
    MpscQueue<Integer> queue = filled(variant.create(2, 8), 1);
    Integer[] holed = {2, 3, 4, null};
    assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
    assertThatNullPointerException().isThrownBy(() -> queue.tryOffer(null));
    assertThatNullPointerException().isThrownBy(() -> queue.offerIfSizeBelow(null, 0));
    assertThatNullPointerException().isThrownBy(() -> queue.offerBatch(holed, 0, 4));
    assertThatNullPointerException().isThrownBy(() -> queue.drain(null, 0));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.offerBatch(holed, -1, 1));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.offerBatch(holed, 0, -1));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.offerBatch(holed, 1, MAX_VALUE));
    assertThat(queue.offerBatch(holed, 4, 0)).isZero();
    assertThat(queue.offerBatch(holed, 0, 3)).isEqualTo(3);
    assertThat(pollAll(queue)).isEqualTo(range(1, 4));
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheOldestElementCanLeaveAPlainQueue(Variant.Form form) {
    MpscQueue<Integer> queue = filled(form.plain(2, 8), 1);
    Iterator<Integer> iterator = queue.iterator();
    assertThat(iterator.next()).isEqualTo(1);
    assertThatThrownBy(iterator::remove).isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> queue.remove(1)).isInstanceOf(UnsupportedOperationException.class);
    assertThat(queue).containsExactly(1);
  }
}
