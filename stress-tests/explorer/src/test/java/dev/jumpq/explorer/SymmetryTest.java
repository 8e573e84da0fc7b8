package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.OPTIONS;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.model.Violation.ViolationType.EXCEPTION;
import static dev.jumpq.explorer.model.Violation.ViolationType.HANG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Site;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Actors with the same code are searched once, unless something can tell them apart. */
class SymmetryTest {
  private final AtomicInteger word = new AtomicInteger();
  private int count;
  private volatile String last = "";

  private static Scenario scenario(int actors, IntFunction<Runnable> actor) {
    return Explored.scenario(IntStream.range(0, actors).mapToObj(actor).toArray(Runnable[]::new));
  }

  private void incrementUnderSpinLock() {
    while (word.get() != 0 || !word.compareAndSet(0, 1)) {
      Thread.onSpinWait();
    }
    count++;
    word.set(0);
  }

  @Test
  void spinLockOfTwelveActorsIsOneExecution() {
    Exploration exploration =
        Explorer.explore(
            scenario(12, index -> this::incrementUnderSpinLock).withArbiter(returning(() -> count)),
            OPTIONS);

    assertThat(outcomes(exploration)).containsExactly("12");
    assertThat(exploration.executions()).isOne();
  }

  @Test
  void lambdasThatCaptureOtherValuesAreNotAlike() {
    Scenario writers = scenario(3, index -> () -> word.set(index));

    assertThat(outcomes(Explorer.explore(writers.withArbiter(returning(word::get)), OPTIONS)))
        .containsExactly("0", "1", "2");
  }

  @Test
  void nameOfAThreadTellsActorsApart() {
    Scenario signers = scenario(2, index -> () -> last = Thread.currentThread().getName());

    assertThat(outcomes(Explorer.explore(signers.withArbiter(returning(() -> last)), OPTIONS)))
        .containsExactly("actor0", "actor1");
  }

  @Test
  void historyTellsActorsApart() {
    Runnable actor = returning(word::getAndIncrement);

    assertThat(outcomes(actor, actor)).containsExactly("0, 1", "1, 0");
  }

  @Test
  void readersAreSearchedAsAMultiset() {
    Runnable reader = () -> assertNotOne(word.get());
    Runnable writer = () -> word.set(1);
    Exploration exploration = Explored.of(reader, reader, reader, writer);

    assertThat(exploration.executions()).as("0 to 3 readers see the write").isEqualTo(4);
    assertThat(Explored.violations(reader, reader, reader, writer)).containsExactly(EXCEPTION);
  }

  private static void assertNotOne(int value) {
    if (value == 1) {
      throw new IllegalStateException();
    }
  }

  /** The actor that hangs begins as the other one could have, but must begin after it. */
  @Test
  void actorWhoseFirstRoundLocksMayHangBehindItsTwin() {
    AtomicInteger ready = new AtomicInteger();
    AtomicInteger closed = new AtomicInteger();
    Runnable actor =
        () -> {
          if (ready.getOpaque() == 1) {
            closed.set(1);
            return;
          }
          while (true) {
            synchronized (closed) {
              if (closed.get() == 0) {
                return;
              }
            }
          }
        };

    assertThat(Explored.violations(() -> ready.setOpaque(1), actor, actor)).containsExactly(HANG);
  }

  @Test
  void lockThatNobodyReleasesHangsTheOthers() {
    Runnable greedy =
        () -> {
          while (!word.compareAndSet(0, 1)) {}
        };

    assertThat(Explored.violations(greedy, greedy, greedy)).containsExactly(HANG);
  }

  @JCStressTest
  @State
  @Outcome(expect = ACCEPTABLE)
  public static class TwoAlikeAndAnother {
    volatile int value;

    @Actor
    public void first() {
      value = 1;
    }

    @Actor
    public void second() {
      value = 1;
    }

    @Actor
    public void third() {
      value = 2;
    }

    @Arbiter
    public void end(I_Result result) {
      result.r1 = value;
    }
  }

  @Test
  void methodsAreAlikeByTheirBytecodeUnlessAPolicySeesTheirSites() {
    Exploration exploration = Explorer.explore(TwoAlikeAndAnother.class, OPTIONS);

    assertThat(Explored.seen(exploration)).containsExactly("1", "2");
    assertThat(exploration.executions()).isEqualTo(3);
    assertThat(
            Explorer.explore(TwoAlikeAndAnother.class, OPTIONS.withModes(Site::mode)).executions())
        .isEqualTo(6);
  }
}
