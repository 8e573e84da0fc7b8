package dev.jumpq.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jumpq.benchmarks.speed.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoresTest {
  /** Student's t for three samples at 95%, over the root of three. */
  private static final double ERROR_OF_UNIT_DEVIATION = 4.303 / Math.sqrt(3);

  @Test
  void forksThatDisagreeWidenTheIntervalAndOneStalledIterationDoesNot() {
    Estimate estimate =
        Scores.estimate(
            List.of(
                new double[] {9, 9, 9}, new double[] {10, 5000, 10}, new double[] {11, 11, 11}));
    assertThat(estimate.value()).isEqualTo(10);
    assertThat(estimate.error()).isCloseTo(ERROR_OF_UNIT_DEVIATION, within(0.01));
  }

  @Test
  void aSingleForkHasTheSpreadOfItsIterations() {
    Estimate estimate = Scores.estimate(List.<double[]>of(new double[] {9, 10, 11}));
    assertThat(estimate.value()).isEqualTo(10);
    assertThat(estimate.error()).isCloseTo(ERROR_OF_UNIT_DEVIATION, within(0.01));
  }
}
