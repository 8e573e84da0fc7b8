package dev.jumpq.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.model.Violation;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PausingTest {
  private final AtomicInteger stage = new AtomicInteger();

  private static Options pausing(Pausing pausing) {
    return Options.defaults().withBudget(Duration.ofMinutes(1)).withPausing(pausing);
  }

  private void countToThree() {
    for (int next = 1; next <= 3; next++) {
      stage.set(next);
    }
  }

  private void awaitEven() {
    while (stage.get() == 1) {
      Thread.onSpinWait();
    }
  }

  @Test
  void theOthersRunOnceAfterEachStep() {
    Scenario scenario =
        Scenario.named("watched")
            .withActor("writer", this::countToThree)
            .withActor(
                "reader",
                () -> {
                  Calls.begin("twice");
                  Calls.end(10 * stage.get() + stage.get());
                });

    Exploration exploration = Explorer.explore(scenario, pausing(Pausing.WHILE_OTHERS_RUN));

    assertThat(exploration.limits()).extracting(Limit::kind).containsExactly(Limit.Cause.PAUSING);
    assertThat(exploration.outcomes())
        .extracting(OutcomeCount::id)
        .containsExactly("0", "11", "22", "33");
    assertThat(Explorer.explore(scenario, pausing(Pausing.BEHIND_SECOND_ACTOR)).outcomes())
        .extracting(OutcomeCount::id)
        .containsExactly("0");
  }

  @Test
  void waitingForThePausedActorIsAHangOnlyIfItStaysPaused() {
    Scenario scenario =
        Scenario.named("awaited")
            .withActor("writer", this::countToThree)
            .withActor("reader", this::awaitEven);

    assertThat(Explorer.explore(scenario, pausing(Pausing.WHILE_OTHERS_RUN)).violations())
        .isEmpty();
    assertThat(Explorer.explore(scenario, pausing(Pausing.UNTIL_OTHERS_RETURN)).violations())
        .singleElement()
        .extracting(Violation::summary)
        .asString()
        .contains("writer is paused", "reader spins for ever");
  }

  @Test
  void eachAllocationFailsInEachSchedule() {
    Scenario scenario =
        Scenario.named("allocating")
            .withActor(
                "allocator",
                () -> {
                  Calls.begin("allocate");
                  try {
                    stage.addAndGet(new int[1].length);
                    stage.addAndGet(new int[1].length);
                  } catch (OutOfMemoryError injected) {
                    stage.addAndGet(10);
                  }
                  Calls.end(stage.get());
                });
    Options options =
        pausing(Pausing.WHILE_OTHERS_RUN).withFailingAllocations(s -> s.field().equals("int[]"));

    assertThat(Explorer.explore(scenario, options).outcomes())
        .extracting(OutcomeCount::id)
        .containsExactly("10", "11", "2");
  }

  @Test
  void eachCallOverflowsInEachSchedule() {
    Scenario scenario =
        Explored.scenario(
            Explored.returning(
                () -> {
                  try {
                    countToThree();
                    return "done";
                  } catch (StackOverflowError injected) {
                    return stage.get();
                  }
                }));
    Options options =
        pausing(Pausing.WHILE_OTHERS_RUN)
            .withFailingCalls(s -> s.field().equals("AtomicInteger.set"));

    assertThat(Explorer.explore(scenario, options).outcomes())
        .extracting(OutcomeCount::id)
        .containsExactly("0", "1", "2", "done");
  }
}
