package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.Payload;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** Two threads poll until the queue is empty, and one of them is paused at each step in turn. */
final class SecondConsumerTrial implements FaultSearch.Source {
  private static final Property PROPERTY =
      new Property(
          "misuse.secondConsumer",
          "If two threads poll at once until they get null, each call returns or throws IllegalStateException. None spins for ever.");

  private static final List<Integer> CHUNKS = List.of(2, 8);
  private static final int HELD = 4;

  /** More than there are elements, because some may come out twice. */
  private static final int MOST_POLLS = 3 * HELD;

  @Override
  public Property property() {
    return PROPERTY;
  }

  @Override
  public List<Trait> needs() {
    return List.of(Trait.SECOND_CONSUMER);
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    return Explorations.paused(session, check, this);
  }

  @Override
  public Stream<FaultSearch> searches(Subject subject) {
    return CHUNKS.stream()
        .map(
            chunk ->
                new FaultSearch(
                    subject,
                    PROPERTY,
                    List.of(PROPERTY, chunk),
                    (build, options) ->
                        Explorer.explore(
                            scenario(build, chunk),
                            options.withPausing(Pausing.WHILE_OTHERS_RUN))));
  }

  private static Scenario scenario(Subject subject, int chunk) {
    Start start = new Start(chunk, 16, 0, Math.min(HELD, subject.capacity(16)));
    Queue<Object> queue = start.build(subject, Payload.BOXES);
    return Scenario.named(start.describe(subject))
        .withActor("paused", () -> pollAll(queue))
        .withActor("other", () -> pollAll(queue))
        .withArbiter(
            () -> {
              queue.offer(0);
              pollAll(queue);
            });
  }

  private static void pollAll(Queue<Object> queue) {
    try {
      int polls = 0;
      while (polls < MOST_POLLS && queue.poll() != null) {
        polls++;
      }
    } catch (IllegalStateException | ConcurrentModificationException noticed) {
      return;
    }
  }
}
