package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.OPTIONS;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Merging states changes no history, race, hang or limit. */
class MergingTest {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int WORDS = 3;
  private static final Options MERGING = OPTIONS.withWorkers(1).withUnmergedSteps(0);

  private int count;

  @Test
  void unlikeActorsUnderAMonitorShareTheirEndings() {
    Runnable[] actors =
        IntStream.range(0, 6)
            .mapToObj(
                amount ->
                    (Runnable)
                        () -> {
                          add(amount);
                          add(amount);
                        })
            .toArray(Runnable[]::new);

    Exploration exploration =
        Explorer.explore(Explored.scenario(actors).withArbiter(returning(() -> count)), OPTIONS);

    assertThat(outcomes(exploration)).containsExactly("30");
    assertThat(exploration.executions()).isLessThan(50_000);
    assertThat(exploration.executions() + exploration.effort().merged())
        .as("12! / 2^6")
        .isEqualTo(7_484_400);
  }

  @Test
  void statesThatDifferOnlyInTheSiteOfARacyWriteStayApart() {
    int[] words = new int[WORDS];
    Scenario scenario =
        Explored.scenario(
            () -> WORD.setOpaque(words, 0, 1),
            () -> {
              if ((int) WORD.getOpaque(words, 0) == 0) {
                count = 1;
              } else {
                count = words.length / WORDS;
              }
            },
            () -> WORD.setOpaque(words, 1, count));

    Exploration exploration = Explorer.explore(scenario, MERGING);

    assertThat(exploration.races()).hasSize(2);
  }

  @Test
  void statesThatDifferOnlyInTheSiteOfAReadThatMaySeeALaterWriteStayApart() {
    int[] words = new int[WORDS];
    Scenario scenario =
        Explored.scenario(
            () -> WORD.setOpaque(words, 0, 1),
            () -> {
              if ((int) WORD.getOpaque(words, 0) == 0) {
                int unused = (int) WORD.getOpaque(words, 1);
              } else {
                int unusedToo = (int) WORD.getOpaque(words, 1);
              }
              WORD.setOpaque(words, 2, 1);
            },
            () -> WORD.setOpaque(words, 1, 1 + (int) WORD.getOpaque(words, 2)));

    assertThat(Explorer.explore(scenario, MERGING).limits())
        .isNotEmpty()
        .hasSameElementsAs(
            Explorer.explore(scenario, MERGING.without(Reduction.MERGED_STATES)).limits());
  }

  /** The CAS expects a reference that came through a final field, and finds one that did not. */
  @Test
  void readWaitsForACasThatComesOnlyBelowAMergedState() {
    Scenario scenario = readBeforeCas(token -> token);

    Exploration reduced = Explorer.explore(scenario, MERGING);

    assertThat(reduced.effort().merged()).isPositive();
    assertThat(reduced.executions() + reduced.effort().merged())
        .isEqualTo(
            Explorer.explore(scenario, MERGING.without(Reduction.MERGED_STATES)).executions());
  }

  @Test
  void readDoesNotWaitForACasThatCannotSucceed() {
    Exploration.Effort effort =
        Explorer.explore(readBeforeCas(token -> "absent"), MERGING).effort();

    assertThat(effort.merged()).isPositive();
    assertThat(effort.deadEnds()).isZero();
  }

  /** The second actor reads the slot in either of two states, which merge straight afterwards. */
  private static Scenario readBeforeCas(UnaryOperator<Object> expected) {
    record Holder(Object token) {}
    int[] words = new int[WORDS];
    AtomicReference<Object> slot = new AtomicReference<>();
    AtomicReference<Holder> holder = new AtomicReference<>();
    return Explored.scenario(
        () -> {
          Object token = new Object();
          slot.set(token);
          holder.setOpaque(new Holder(token));
          WORD.setOpaque(words, 0, 1);
        },
        () -> {
          int seen = (int) WORD.getOpaque(words, 0);
          WORD.setOpaque(words, 1, 1);
          Object unused = slot.getOpaque();
          WORD.setOpaque(words, 2, seen);
        },
        () -> {
          Holder found = holder.getOpaque();
          if (found != null) {
            slot.compareAndSet(expected.apply(found.token), null);
          }
        });
  }

  private synchronized void add(int amount) {
    count += amount;
  }
}
