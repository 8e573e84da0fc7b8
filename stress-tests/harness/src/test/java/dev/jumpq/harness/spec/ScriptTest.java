package dev.jumpq.harness.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.Subject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  private static final String TRIES = " | tryOffer tryOffer tryOffer tryOffer";

  /** The long scripts have billions of orders of their elements, which must not be visited. */
  @ParameterizedTest
  @CsvSource({
    "take take | offer | offer, true",
    "take take | offer | tryOffer, false",
    "take take | offer | offer | remove=2, false",
    "take take | offer | offer | remove=7, true",
    "take | offer" + TRIES + TRIES + TRIES + ", true",
    "take take | offer" + TRIES + TRIES + TRIES + ", false"
  })
  void endsUnlessSomeOrderLeavesAWaiter(String calls, boolean ends) {
    Subject subject = Subject.load(OwnQueue.shape("blocking-unbounded"));

    assertThat(Notation.read(new Start(2, 4, 0, 0), calls).alwaysEnds(subject)).isEqualTo(ends);
  }
}
