package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.limits;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.seen;
import static dev.jumpq.explorer.Explored.violations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random numbers, identity hashes and thread ids are a limit once they decide something. */
class HiddenChoiceTest {
  private final int[] cells = new int[2];
  private long log;

  static Stream<Named<LongSupplier>> sources() {
    Object old = new Object();
    Random shared = new Random();
    return Stream.of(
        Named.of("thread id", () -> Thread.currentThread().getId()),
        Named.of("hash of an old object", old::hashCode),
        Named.of("hash of a new object", () -> new Object().hashCode()),
        Named.of("thread's generator", () -> ThreadLocalRandom.current().nextLong()),
        Named.of("old generator", shared::nextInt),
        Named.of("new generator", () -> new SplittableRandom().nextLong()),
        Named.of("Math.random", () -> (long) (Math.random() * 100)));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void onlyABranchOrAnAddressMakesALimit(LongSupplier source) {
    assertThat(limits(() -> cells[(int) source.getAsLong() & 1]++))
        .containsExactly(Limit.Cause.HIDDEN_CHOICE);
    assertThat(limits(() -> log = source.getAsLong() % 2 == 0 ? 1 : 2))
        .containsExactly(Limit.Cause.HIDDEN_CHOICE);
    assertThat(limits(() -> log = source.getAsLong() * 31)).isEmpty();
  }

  @Test
  void seedDecidesWhetherTwoThreadsCollide() {
    Runnable striped = () -> cells[(int) Thread.currentThread().getId() & 1]++;
    Scenario scenario =
        Explored.scenario(striped, striped).withArbiter(returning(() -> cells[0] + cells[1]));

    assertThat(
            LongStream.range(0, 12)
                .mapToObj(
                    seed -> seen(Explorer.explore(scenario, Explored.OPTIONS.withSeed(seed)))))
        .contains(List.of("2"), List.of("1", "2"));
  }

  @Test
  void threadIdsDifferWhateverTheyAre() {
    AtomicLong owner = new AtomicLong();
    Runnable claim =
        returning(
            () -> {
              long me = Thread.currentThread().getId();
              owner.compareAndSet(0, me);
              return owner.get() == me;
            });

    assertThat(outcomes(claim, claim)).containsExactly("false, true", "true, false");
  }

  @Test
  void violationThatRestsOnANewObjectsHashSurvivesItsReplay() {
    Runnable hashing =
        () -> {
          cells[0] = new int[1].length;
          Set<Object> set = new HashSet<>(List.of(new Object(), new Object()));
          throw new IllegalStateException(String.valueOf(set.iterator().next().hashCode()));
        };

    assertThat(violations(hashing)).containsExactly(Violation.ViolationType.EXCEPTION);
  }
}
