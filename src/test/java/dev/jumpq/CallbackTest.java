package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.jumpq.Variant.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The caller's code may throw, or use the queue, in the middle of a drain. */
class CallbackTest {
  private static final int COUNT = 12;

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void anActionThatThrowsLeavesTheRest(Variant variant) {
    for (int fatal : range(1, COUNT)) {
      MpscQueue<Integer> queue = filled(variant.create(4, COUNT), COUNT);
      List<Integer> seen = new ArrayList<>();
      Consumer<Integer> action =
          element -> {
            seen.add(element);
            if (element == fatal) {
              throw new IllegalStateException();
            }
          };
      assertThatIllegalStateException().isThrownBy(() -> queue.drain(action, COUNT));
      assertThat(seen).isEqualTo(range(1, fatal));
      assertThat(queue.offer(COUNT + 1)).isTrue();
      assertThat(pollAll(queue)).isEqualTo(range(fatal + 1, COUNT + 1));
    }
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void anActionMayOfferIntoTheRoomThatItsElementLeft(Variant variant) {
    MpscQueue<Integer> queue = filled(variant.create(4, COUNT), COUNT);
    assertThat(queue.drain(element -> queue.add(element + COUNT), 100)).isEqualTo(100);
    assertThat(pollAll(queue)).isEqualTo(range(101, 100 + COUNT));
  }

  @ParameterizedTest
  @MethodSource(Variant.ALL)
  void anActionMayPeekAndPoll(Variant variant) {
    MpscQueue<Integer> queue = filled(variant.create(4, COUNT), COUNT);
    List<Integer> seen = new ArrayList<>();
    Consumer<Integer> action =
        element -> {
          seen.add(element);
          assertThat(queue.size()).isEqualTo(COUNT - element);
          assertThat(queue.peek()).isEqualTo(element == COUNT ? null : element + 1);
          if (element % 5 == 0) {
            seen.add(queue.poll());
          }
        };
    assertThat(queue.drain(action, 100)).isEqualTo(COUNT - 2);
    assertThat(seen).isEqualTo(range(1, COUNT));
  }

  @ParameterizedTest
  @EnumSource
  void anElementThatTheTargetRefusesStays(Form form) {
    MpscBlockingQueue<Integer> queue = filled(form.blocking(4, COUNT), COUNT);
    Queue<Integer> target = new ArrayBlockingQueue<>(3);
    assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(target));
    assertThat(target).containsExactly(1, 2, 3);
    assertThat(pollAll(queue)).isEqualTo(range(4, COUNT));
  }
}
