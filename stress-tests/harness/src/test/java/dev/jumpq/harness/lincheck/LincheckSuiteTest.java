package dev.jumpq.harness.lincheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.run.InProcess;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.testing.BrokenBulkQueue;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LincheckSuiteTest {
  private static final LincheckSuite SUITE = new LincheckSuite();

  /** Never used up, because a check stops at its first violation. */
  private static final int GENEROUS = 170;

  private static List<Check> run(SubjectSpec subject, int seconds, String checks) throws Exception {
    return Harness.run(SUITE, List.of(subject), seconds, checks);
  }

  @ParameterizedTest
  @ValueSource(strings = {"model", "stress"})
  void everyTopicCatchesSwappedElements(String engine) throws Exception {
    assertThat(run(Controls.subject("newest-first", "blocking-bounded"), GENEROUS, engine))
        .hasSameSizeAs(
            InProcess.names(SUITE).stream().filter(name -> name.startsWith(engine)).toList())
        .filteredOn(check -> check.verdict() != Verdict.FAIL)
        .extracting(Check::name)
        .containsExactlyInAnyOrder(engine + ".Fill", engine + ".RelaxedOffer"); // Ours has neither.
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model.Fill",
        "model.RelaxedOffer",
        "model.Drain",
        "stress.Fill",
        "stress.RelaxedOffer"
      })
  void bulkMethodsWithCallbacksOfTheirOwnAreChecked(String name) throws Exception {
    Check check = run(Harness.subject(BrokenBulkQueue.class, ""), GENEROUS, name).get(0);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
    assertThat(check.reason()).contains("linearizable");
  }

  @ParameterizedTest
  @CsvSource({
    "resize-without-lock-bit, bounded, model.OfferPoll",
    "jump-before-link, bounded, model.OfferPoll",
    "capacity-off-by-one, bounded, model.OfferPoll",
    "relaxed-never-looks, bounded, model.Relaxed",
    "is-empty-backwards, bounded, model.IsEmpty",
    "size-without-retry, bounded, model.Size",
    "poll-gives-up, bounded, model.Drain",
    "claim-without-cas, fixed, model.TryOffer",
    "claim-without-cas, fixed, model.OfferIfSizeBelow",
    "close-wakes-nobody, blocking-bounded, model.CloseWakes",
    "batch-without-cas, bounded, model.Batch",
    "offer-after-close, bounded, model.Close",
    "lost-wake-up, blocking-bounded, model.Take",
    "lost-room, blocking-bounded, model.Put",
    "swallowed-interrupt, blocking-bounded, model.Interrupt"
  })
  void modelCheckingCatchesTheRace(String control, String shape, String name) throws Exception {
    Check check = run(Controls.subject(control, shape), GENEROUS, name).get(0);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void failureShowsAMinimalScenarioAndItsInterleaving() throws Exception {
    Check check =
        run(Controls.subject("claim-without-cas", "fixed"), GENEROUS, "model.OfferPoll").get(0);
    assertThat(check.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(check.traces()).hasSize(2);
    assertThat(check.traces().get(0).steps())
        .filteredOn(step -> step.text().startsWith("offer"))
        .hasSize(2);
    assertThat(check.traces().get(1).steps())
        .extracting(Trace.Step::location)
        .anyMatch(at -> at.startsWith("MpscQueue.java:"));
  }

  @Test
  void ourQueuePassesInScenariosThatReachGrowthWrapAroundAndFull() throws Exception {
    Check check = run(OwnQueue.shape("bounded"), 10, "model.OfferPoll").get(0);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.PASS);
    assertThat(check.counts().entrySet())
        .filteredOn(count -> count.getKey().startsWith("scenarios reaching"))
        .hasSize(3)
        .allMatch(count -> count.getValue() > 0);
  }
}
