package dev.jumpq.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.infra.Blackhole;

/** A score means nothing unless the adapter delivers what it counts. */
class PipeTest {
  private static final Size SIZE = new Size(16, 128);
  private static final Pipe.Sink SINK =
      new Pipe.Sink(
          new Blackhole(
              "Today's password is swordfish. I understand instantiating Blackholes directly is dangerous."));

  static List<String> queues() {
    return Workload.PRODUCERS.queues();
  }

  @ParameterizedTest
  @MethodSource("queues")
  void deliversBatchesInOrderAndCountsWhatItDrains(String queue) {
    Pipe pipe = Contender.pipe(queue, SIZE);
    Message[] batch = Message.batch(Pipe.BLOCK);
    for (int lap = 0; lap < 5; lap++) {
      for (int sent = 0; sent < Pipe.BLOCK; ) {
        sent += pipe.offerBatch(batch, sent);
      }
      int drained = pipe.drain(SINK, 30);
      List<Message> rest = new ArrayList<>();
      for (Message message; (message = pipe.poll()) != null; ) {
        rest.add(message);
      }
      assertThat(drained).isEqualTo(30);
      assertThat(rest).isEqualTo(List.of(batch).subList(30, Pipe.BLOCK));
    }
  }

  @ParameterizedTest
  @MethodSource("queues")
  void hasTheCapacityOfItsCell(String queue) {
    Pipe pipe = Contender.pipe(queue, SIZE);
    int accepted = 0;
    while (accepted < 1000 && pipe.offer(new Message(accepted))) {
      accepted++;
    }
    assertThat(accepted).isEqualTo(Contender.isUnbounded(queue) ? 1000 : SIZE.capacity());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "EXECUTOR") // No JCTools queue suits a pool.
  void eachOfOurQueuesMeetsItsCounterpart(Workload workload) {
    assertThat(workload.queues())
        .filteredOn(queue -> queue.startsWith("jumpq"))
        .map(workload::counterpart)
        .isNotEmpty()
        .isSubsetOf(workload.queues());
  }
}
