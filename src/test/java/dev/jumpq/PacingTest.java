package dev.jumpq;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class PacingTest {
  private static final long LARGE = 1 << 16;

  @Test
  void aLingerGrowsWhileRunsArriveAndEndsWithThem() {
    int state = Pacing.afterLinger(0, 32, LARGE);
    assertThat(Pacing.isDue(state)).isTrue();
    assertThat(Pacing.lingerNanos(state)).isEqualTo(2_000);
    state = Pacing.afterLinger(state, 1_000, LARGE);
    assertThat(Pacing.lingerNanos(state)).isEqualTo(4_000);
    state = Pacing.afterLinger(state, 15, LARGE);
    assertThat(Pacing.isDue(state)).isFalse();
    assertThat(Pacing.lingerNanos(Pacing.afterSkip(state))).isEqualTo(1_000);
  }

  @Test
  void aSmallQueueKeepsTheShortestLinger() {
    assertThat(Pacing.lingerNanos(Pacing.afterLinger(0, 64, 64))).isEqualTo(1_000);
    assertThat(Pacing.isClose(64, 64)).isFalse();
  }

  @Property(seed = "1", tries = 100)
  void afterAnyTrafficLingersAreShortAndSparseTrafficMakesThemRare(
      @ForAll List<@IntRange(max = 100_000) Integer> arrivals,
      @ForAll @LongRange(min = 1, max = Shape.UNBOUNDED) long capacity) {
    int state = Pacing.INITIAL;
    for (int count : arrivals) {
      while (!Pacing.isDue(state)) {
        state = Pacing.afterSkip(state);
      }
      assertThat(Pacing.lingerNanos(state)).isBetween(1_000, 4_000);
      state = Pacing.afterLinger(state, count, capacity);
    }
    int lingers = 0;
    for (int chance = 0; chance < 10 * 4096; chance++) {
      lingers += Pacing.isDue(state) ? 1 : 0;
      state =
          Pacing.isDue(state) ? Pacing.afterLinger(state, 1, capacity) : Pacing.afterSkip(state);
    }
    assertThat(lingers).isBetween(9, 22);
  }
}
