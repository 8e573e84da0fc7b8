package dev.jumpq.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.reports.model.ModelName;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the {@link Examples} side by side, and reads their results. */
class ExploreTestTest {
  private static Map<String, Optional<Throwable>> results;

  @BeforeAll
  static void runInParallel() {
    results =
        Launched.run(
            selectClass(Examples.class),
            Map.of(
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "4"));
  }

  private static Throwable failure(String test) {
    return results.get(test).orElseThrow();
  }

  private static Optional<Throwable> again(String test, Map<String, String> parameters) {
    return Launched.run(selectMethod(Examples.class, test), parameters).get(test);
  }

  private static String tokenOf(String test) {
    String message = failure(test).getMessage();
    return message.substring(message.lastIndexOf('=') + 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "atomicIncrements",
        "ownCopyOfAStatic",
        "sampled",
        "passesAfterwards",
        "expectsAnAssertionToFail"
      })
  void correctCodePasses(String test) {
    assertThat(results.get(test)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "lostUpdate, [increments], lostUpdate",
    "staleRead, stale, staleRead",
    "lostUpdateInAPool, expected: <2> but was: <1>, lostUpdateInAPool",
    "assertsInAFuture, expected: <false>, lambda$assertsInAFuture",
    "assertsInALibrary, expected: <1>, lambda$assertsInALibrary",
    "throwsInATask, ArithmeticException, divide",
    "deadlocks, other: lock monitor, lock",
    "failsAfterwards, expected: <2> but was: <1>, check",
    "assumes, Assumption failed, assumes"
  })
  void aViolationShowsItsExecutionAndItsPlace(String test, String text, String method) {
    assertThat(failure(test)).isExactlyInstanceOf(AssertionError.class).hasMessageContaining(text);
    StackTraceElement top = failure(test).getStackTrace()[0];
    assertThat(top.getMethodName()).startsWith(method);
    assertThat(top.getFileName()).isEqualTo("Examples.java");
    assertThat(top.getLineNumber()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "lostUpdate, sequential (on any machine)",
    "staleRead, weak (needs Arm or a reordering JIT)",
    "staleReadInALongSearch, weak (needs Arm or a reordering JIT)"
  })
  void aViolationNamesTheStrongestModelThatShowsIt(String test, String label) {
    assertThat(failure(test).getMessage().lines())
        .contains("The strongest model that shows it is " + label + ".");
  }

  @ParameterizedTest
  @EnumSource
  void aModelHasTheSameWordsAsInAReport(MemoryModel model) {
    assertThat(model.reach()).isEqualTo(ModelName.valueOf(model.name()).reach());
  }

  @Test
  void aStrongerModelCanBeChosen() {
    assertThat(again("staleRead", Map.of("jumpq.model", "tso"))).isEmpty();
    assertThat(again("lostUpdate", Map.of("jumpq.model", "tso"))).isPresent();
  }

  @Test
  void earlierPoolsDoNotShowInAnExecution() {
    assertThat(failure("lostUpdateInAPool")).hasMessageContaining("pool-1-thread-2");
  }

  @Test
  void aHangHasTheStackOfEachThread() {
    assertThat(failure("deadlocks").getSuppressed())
        .singleElement()
        .satisfies(other -> assertThat(other).hasMessage("other: blocks for ever"))
        .satisfies(other -> assertThat(other.getStackTrace()[0].getMethodName()).isEqualTo("lock"));
  }

  @ParameterizedTest
  @CsvSource({
    "readsAFile, native method",
    "spinsOnAPlainField, plain read",
    "usesARunningWorker, was running before",
    "tooLargeToExhaust, not exhaustive",
    "outOfTime, @Timeout"
  })
  void whatIsNotDecidedFails(String test, String reason) {
    assertThat(failure(test))
        .isInstanceOf(InconclusiveException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"staleRead", "lostUpdateInAPool", "deadlocks", "failsAfterAGuardHasRunOut"})
  void aSearchRepeatsAndItsTokenReplaysTheExecution(String test) {
    String token = tokenOf(test);
    assertThat(again(test, Map.of()).orElseThrow()).hasMessageEndingWith(token);
    assertThat(again(test, Map.of("jumpq.replay", token)).orElseThrow())
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessageContaining("was replayed")
        .hasMessageEndingWith(token);
  }

  @Test
  void aTokenThatDoesNotFitHidesNothing() {
    ReplayToken own = ReplayToken.parse(tokenOf("staleRead"));
    ReplayToken other = ReplayToken.parse(tokenOf("deadlocks"));
    for (ReplayToken token :
        new ReplayToken[] {other, new ReplayToken(own.test(), 1, other.schedule())}) {
      assertThat(again("staleRead", Map.of("jumpq.replay", token.text())).orElseThrow())
          .hasMessageNotContaining("was replayed")
          .hasMessageEndingWith(own.text());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "jumpq.replay, abc, no replay token",
    "jumpq.model, arm, no memory model",
    "jumpq.steps, many, whole number",
    "jumpq.steps, -1, at least 1"
  })
  void aBadSettingIsNamed(String name, String value, String reason) {
    assertThat(again("atomicIncrements", Map.of(name, value)).orElseThrow())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }
}
