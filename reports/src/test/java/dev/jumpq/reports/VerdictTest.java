package dev.jumpq.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Search;
import dev.jumpq.reports.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static final Check PASSED = Samples.pass("contract", "order");

  private static Check.Builder check() {
    return Check.builder("litmus", "race", "bounded");
  }

  @ParameterizedTest
  @CsvSource({
    "PASS, PASS, 0",
    "FAIL, FAIL, 1",
    "INCONCLUSIVE, INCONCLUSIVE, 3",
    "NOT_RUN, INCONCLUSIVE, 3"
  })
  void theWorstCheckDecides(Verdict ofCheck, Verdict ofRun, int exitCode) {
    Run run = Samples.of(PASSED, check().verdict(ofCheck).build());
    assertThat(run.verdict()).isEqualTo(ofRun);
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void unsupportedExcusesOnlyACheckThatDidNotRun() {
    assertThat(Samples.of(PASSED, check().notSupported("no close").build()).exitCode()).isZero();
    assertThat(Samples.of(PASSED, check().unsupported(true).fail("lost").build()).exitCode())
        .isEqualTo(1);
  }

  @Test
  void coverNeedsAPassOfTheSameNameAndSubjectInThatSuite() {
    Check skipped = check().notRun("too few CPUs").coveredBy("explore").build();
    assertThat(Samples.of(skipped, Samples.pass("explore", "race")).exitCode()).isZero();
    for (Check other :
        List.of(
            Samples.pass("explore", "other"),
            Samples.pass("soak", "race"),
            Check.builder("explore", "race", "fixed").pass().build(),
            Check.builder("explore", "race", "bounded").notSupported("no close").build())) {
      assertThat(Samples.of(PASSED, skipped, other).exitCode()).isEqualTo(3);
    }
  }

  @Test
  void anEmptyOrInterruptedRunNeverPasses() {
    assertThat(Samples.of().exitCode()).isEqualTo(3);
    assertThat(Samples.of(check().notSupported("no close").build()).exitCode()).isEqualTo(3);
    assertThat(Samples.passing().toBuilder().interrupted(true).build().exitCode()).isEqualTo(3);
    assertThat(Samples.failing().toBuilder().interrupted(true).build().exitCode()).isEqualTo(1);
  }

  @Test
  void hardwareMayNotShowWhatAnExhaustiveSearchRuledOut() {
    Check hardware = Samples.litmus("litmus", "race", "bounded", 900, 1, 0).build();
    Check.Builder model = Samples.litmus("explore", "race", "bounded", 4, 0, 0);
    Run run = Samples.of(hardware, model.build());
    assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(run.checks().get(0).reason()).contains("[2, 1]", "ruled out");
    assertThat(Samples.of(hardware, model.search(Search.SAMPLED).build()).exitCode()).isZero();
  }
}
