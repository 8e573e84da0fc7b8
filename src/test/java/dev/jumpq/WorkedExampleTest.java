package dev.jumpq;

import static dev.jumpq.Queues.filled;
import static dev.jumpq.Queues.pollAll;
import static dev.jumpq.Queues.range;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example of docs/algorithm.md. A chunk is drawn as its slots, and last its link. */
class WorkedExampleTest {
  @Test
  void equalChunks() {
    MpscQueue<Integer> queue = filled(MpscQueue.unbounded(8), 7);
    assertThat(chunks(queue)).containsExactly("1 2 3 4 5 6 7 . .");
    queue.add(8);
    assertThat(chunks(queue)).containsExactly("1 2 3 4 5 6 7 JUMP link", ". . . . . . . 8 .");
    queue.add(9);
    assertThat(chunks(queue)).endsWith("9 . . . . . . 8 .");
    queue.addAll(range(10, 14));
    assertThat(chunks(queue)).hasSize(2);
    queue.add(15);
    assertThat(chunks(queue))
        .containsExactly(
            "1 2 3 4 5 6 7 JUMP link", "9 10 11 12 13 14 JUMP 8 link", ". . . . . . 15 . .");
  }

  @Test
  void doublingChunks() {
    MpscQueue<Integer> queue = filled(MpscQueue.growable(8, 1024), 17);
    assertThat(chunks(queue)).endsWith("17 . . . . . . 8 9 10 11 12 13 14 15 16 .");
    queue.addAll(range(18, 22));
    assertThat(chunks(queue)).hasSize(2);
    queue.add(23);
    assertThat(chunks(queue))
        .containsExactly(
            "1 2 3 4 5 6 7 JUMP link",
            "17 18 19 20 21 22 JUMP 8 9 10 11 12 13 14 15 16 link",
            ". ".repeat(22) + "23" + " .".repeat(10));
  }

  @Test
  void aBatchLeavesWhatSingleOffersWould() {
    MpscQueue<Integer> queue = MpscQueue.unbounded(8);
    queue.offerBatch(range(1, 15).toArray(Integer[]::new), 0, 15);
    assertThat(chunks(queue)).isEqualTo(chunks(filled(MpscQueue.unbounded(8), 15)));
  }

  @Test
  void theConsumerFollowsTheLinkAndCutsIt() {
    MpscQueue<Integer> queue = filled(MpscQueue.unbounded(8), 9);
    Object[] first = queue.consumerChunk;
    assertThat(pollAll(queue)).isEqualTo(range(1, 9));
    assertThat(draw(first)).isEqualTo(". . . . . . . JUMP CONSUMED");
    assertThat(chunks(queue)).containsExactly(". . . . . . . . .");
  }

  @Test
  void aChunkIsARingWhileTheConsumerKeepsUp() {
    MpscQueue<Integer> queue = filled(MpscQueue.unbounded(8), 7);
    for (int element = 8; element <= 20; element++) {
      queue.poll();
      queue.add(element);
    }
    assertThat(chunks(queue)).containsExactly("17 18 19 20 . 14 15 16 .");
  }

  @Test
  void aChunkAsLargeAsTheCapacityUsesEverySlot() {
    assertThat(chunks(filled(MpscQueue.fixed(4), 4))).containsExactly("1 2 3 4 .");
    MpscQueue<Integer> grown = filled(MpscQueue.growable(2, 4), 4);
    grown.poll();
    grown.add(5);
    assertThat(chunks(grown)).containsExactly(". JUMP link", "5 2 3 4 .");
  }

  private static List<String> chunks(MpscQueue<?> queue) {
    List<String> drawn = new ArrayList<>();
    for (Object[] chunk = queue.consumerChunk;
        chunk != null;
        chunk = (Object[]) chunk[chunk.length - 1]) {
      drawn.add(draw(chunk));
    }
    return drawn;
  }

  private static String draw(Object[] chunk) {
    return Arrays.stream(chunk).map(WorkedExampleTest::name).collect(joining(" "));
  }

  private static String name(Object slot) {
    if (slot == MpscQueue.JUMP) {
      return "JUMP";
    }
    if (slot == MpscQueue.CONSUMED) {
      return "CONSUMED";
    }
    if (slot instanceof Object[]) {
      return "link";
    }
    return slot == null ? "." : slot.toString();
  }
}
