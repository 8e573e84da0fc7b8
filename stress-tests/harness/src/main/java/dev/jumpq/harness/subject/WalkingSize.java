package dev.jumpq.harness.subject;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Pausing;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Tells a {@code size} that walks the elements, as in a linked list, from one that reads a counter
 * or two indices. The first cannot be atomic, and such queues do not promise that it is.
 */
final class WalkingSize {
  private static final int CHUNK = 16;
  private static final int CAPACITY = 32;

  /** This many elements still share one chunk. */
  private static final int MANY = 12;

  private WalkingSize() {}

  /** Whether each further element costs {@code size} a further step. */
  static boolean walks(Subject subject) {
    int many = Math.min(MANY, subject.capacity(CAPACITY));
    return many > 1 && stepsOfSize(subject, many) - stepsOfSize(subject, 1) >= many - 1;
  }

  /** The explorer makes one execution for each step at which it can pause a thread. */
  @SuppressWarnings("ReturnValueIgnored") // Only its steps count.
  private static long stepsOfSize(Subject subject, int held) {
    Queue<Integer> queue = subject.create(CHUNK, CAPACITY);
    IntStream.range(0, held).forEach(queue::offer);
    return Explorer.explore(
            Scenario.named("size").withActor("counter", queue::size),
            Options.defaults().withWorkers(1).withPausing(Pausing.WHILE_OTHERS_RUN))
        .executions();
  }
}
