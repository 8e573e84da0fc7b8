package dev.jumpq.harness.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIf("hasTwoCpus")
class LitmusSuiteTest {
  static boolean hasTwoCpus() {
    return Runtime.getRuntime().availableProcessors() >= 2;
  }

  private static Check run(SubjectSpec subject, int seconds, String check) throws Exception {
    return Harness.run(new LitmusSuite(), List.of(subject), seconds, check).get(0);
  }

  /** The budget is generous because a test stops at its first violation. */
  @ParameterizedTest
  @CsvSource({
    "claim-without-cas, claim.TwoProducers",
    "resize-without-lock-bit, resize.TwoProducers",
    "jump-before-link, resize.JumpAgainstPoll",
    "capacity-off-by-one, claim.LastFreeSlot"
  })
  void hardwareCatchesTheControl(String control, String name) throws Exception {
    Check check = run(Controls.subject(control, "bounded"), 90, name);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void jcstressForksCatchTheControl() throws Exception {
    var broken = List.of(Controls.subject("claim-without-cas", "bounded"));
    Check check = Harness.run(new ForkedLitmusSuite(), broken, 60, "claim.TwoProducers").get(0);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
    assertThat(check.counts().get("forks")).isPositive();
    assertThat(check.details()).contains("producer1: ", "-Djumpq.subject=");
  }

  @Test
  void ourQueueShowsOnlyAcceptableOutcomesAndListsTheOthers() throws Exception {
    Check check = run(OwnQueue.shape("bounded"), 4, "claim.TwoProducers");
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.PASS);
    assertThat(check.outcomes())
        .filteredOn(outcome -> outcome.count() > 0)
        .extracting(Outcome::id)
        .containsExactlyInAnyOrder("true, true, 12", "true, true, 21");
    assertThat(check.outcomes()).anyMatch(outcome -> outcome.expect() == Expect.FORBIDDEN);
  }

  @Test
  void oneOutcomeOrNoneIsNoPass() {
    for (long samples : new long[] {0, 1_000_000}) {
      LitmusTest test =
          LitmusTest.all().stream()
              .filter(each -> each.property().name().equals("claim.TwoProducers"))
              .findFirst()
              .orElseThrow();
      OutcomeTally tally = new OutcomeTally(test);
      tally.add("true, true, 12", samples);
      Check check = tally.judge(Check.builder("litmus", "a", "b")).build();
      assertThat(check.verdict()).isEqualTo(Verdict.NOT_RUN);
      assertThat(check.raceObserved()).isFalse();
    }
  }

  @Test
  void statedCapacityThatRulesATestOutIsNoPass() throws Exception {
    for (int capacity : new int[] {1, 100_000}) {
      String expression = "dev.jumpq.MpscQueue.fixed(" + capacity + ")";
      var subject = SubjectSpec.of("q", OwnQueue.classpath(), expression).withCapacity(capacity);
      Check check = run(subject, 60, "claim.LastFreeSlot");
      assertThat(check.verdict()).isEqualTo(Verdict.NOT_RUN);
      assertThat(check.unsupported()).isEqualTo(capacity == 1);
    }
  }

  @Test
  void everyTestExplainsItsHazardAndEachOutcome() {
    assertThat(LitmusTest.all())
        .isNotEmpty()
        .allSatisfy(
            test -> {
              assertThat(test.property().description()).hasSizeGreaterThan(40);
              assertThat(test.info().cases()).allMatch(outcome -> !outcome.description().isBlank());
            });
  }
}
