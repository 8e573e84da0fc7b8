package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.HistoryChecker.UNBOUNDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.reports.model.Timeline;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HistoryCheckerTest {
  private static Decision check(long capacity, Call... calls) {
    return check(capacity, List.of(calls));
  }

  private static Decision check(long capacity, List<Call> calls) {
    return HistoryChecker.check(
        Call.history(calls), capacity, new Leeway(false, false, false), Duration.ofMinutes(2));
  }

  private static List<Long> lines(Decision decision) {
    assertThat(decision.verdict()).isEqualTo(Verdict.FAIL);
    return decision.conflict().calls().stream().map(Timeline.Call::line).sorted().toList();
  }

  @Test
  void touchingCallsAreOrderedOnlyWithinAThread() {
    var offer = new Call(0, CallType.OFFER, 1, 0, 5);
    assertThat(check(UNBOUNDED, offer, new Call(1, CallType.EMPTY, 0, 5, 6)).verdict())
        .isEqualTo(Verdict.PASS);
    assertThat(lines(check(UNBOUNDED, offer, new Call(0, CallType.EMPTY, 0, 5, 6))))
        .containsExactly(1L, 2L);
  }

  @Test
  void aNameWhoseCallsOverlapIsNoThread() {
    var decision =
        check(
            UNBOUNDED,
            new Call(0, CallType.OFFER, 1, 0, 5),
            new Call(0, CallType.EMPTY, 0, 5, 6),
            new Call(0, CallType.EMPTY, 0, 1, 2));
    assertThat(decision.verdict()).isEqualTo(Verdict.PASS);
    assertThat(decision.notes()).singleElement().asString().contains("\"t0\" overlap");
  }

  @Test
  void timesUseAll64Bits() {
    var offer = new Call(0, CallType.OFFER, 1, Long.MIN_VALUE, Long.MAX_VALUE - 1);
    var early = new Call(1, CallType.EMPTY, 0, Long.MIN_VALUE + 1, 0);
    var late = new Call(1, CallType.EMPTY, 0, Long.MAX_VALUE, Long.MAX_VALUE);
    assertThat(check(1, early, offer).verdict()).isEqualTo(Verdict.PASS);
    assertThat(lines(check(1, late, early, offer))).containsExactly(1L, 3L);
  }

  @Test
  void aWrongSizeIsShownWithTheFewElementsThatItCounts() {
    var decision =
        check(
            UNBOUNDED,
            new Call(0, CallType.OFFER, 1, 0, 1),
            new Call(0, CallType.OFFER, 2, 2, 3),
            new Call(1, CallType.SIZE, 1, 4, 5));
    assertThat(lines(decision)).containsExactly(1L, 2L, 3L);
    assertThat(decision.reason()).endsWith("size() -> 1 on line 3");
  }

  @Test
  void manyElementsAreCountedAndNotShown() {
    var calls = new ArrayList<Call>();
    for (int value = 0; value <= 1000; value++) {
      calls.add(new Call(0, CallType.OFFER, value, value * 2L, value * 2L + 1));
    }
    var decision = check(1000, calls);
    assertThat(lines(decision)).containsExactly(1001L);
    assertThat(decision.notes()).singleElement().asString().contains("holds 1000 of the elements");
  }

  static Stream<Simulation> workloads() {
    return Stream.of(
        new Simulation(4, 1, UNBOUNDED, 0, 1, 0),
        new Simulation(8, 1, 4, 60, 1, 5_000),
        new Simulation(64, 1, 256, 50, 1, 0),
        new Simulation(4, 1, 64, 30, 100, 0),
        new Simulation(4, 2, UNBOUNDED, 30, 1, 0),
        new Simulation(8, 8, 16, 30, 1, 0));
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void aSwapLateInALongHistoryIsFoundAndCutDown(Simulation workload) {
    List<Call> calls = workload.record(50_000, 1);
    assertThat(check(workload.capacity(), calls).verdict()).isEqualTo(Verdict.PASS);
    int early = pollFrom(calls, 40_000);
    int late = pollFrom(calls, 45_000);
    Call first = calls.get(early);
    calls.set(early, first.withResult(CallType.POLL, calls.get(late).value()));
    calls.set(late, calls.get(late).withResult(CallType.POLL, first.value()));
    assertThat(lines(check(workload.capacity(), calls)))
        .hasSizeLessThanOrEqualTo(6)
        .containsAnyOf(early + 1L, late + 1L);
  }

  private static int pollFrom(List<Call> calls, int at) {
    return calls.get(at).op() == CallType.POLL ? at : pollFrom(calls, at + 1);
  }

  /** Each stalled size is right at one early moment only, and only if an offer is taken early. */
  @Test
  void stalledSizesDoNotMultiplyTheSearch() {
    var calls = new ArrayList<Call>();
    int stalled = 40;
    long end = 1_000_000;
    long time = 0;
    long value = 0;
    long polled = 0;
    for (int round = 0; round < stalled; round++, time += 100) {
      calls.add(new Call(2 + round, CallType.SIZE, round + 2, time, end + round));
      calls.add(new Call(0, CallType.OFFER, value++, time + 1, time + 2));
      calls.add(new Call(1, CallType.POLL, polled++, time + 3, time + 5));
      calls.add(new Call(0, CallType.OFFER, value++, time + 4, time + 6));
    }
    for (; time < 10_000; time += 10) {
      calls.add(new Call(1, CallType.POLL, polled++, time, time + 1));
      calls.add(new Call(0, CallType.OFFER, value++, time + 2, time + 3));
    }
    assertThat(check(UNBOUNDED, calls).verdict()).isEqualTo(Verdict.PASS);
    calls.add(new Call(99, CallType.SIZE, stalled + 2, 0, end));
    assertThat(check(UNBOUNDED, calls).verdict()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void withoutTimeItIsInconclusive() {
    var history = Call.history(new Simulation(4, 1, 8, 50, 1, 0).record(50_000, 1));
    assertThat(
            HistoryChecker.check(history, 8, new Leeway(false, false, false), Duration.ZERO)
                .verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void theReplayRejectsAWrongOrder() {
    var history =
        Call.history(
            List.of(new Call(0, CallType.OFFER, 1, 0, 1), new Call(1, CallType.EMPTY, 0, 2, 3)));
    var calls = CallOrder.of(history, 1);
    for (int[] order : new int[][] {{0, 1}, {1, 0}}) {
      assertThatIllegalStateException()
          .isThrownBy(() -> OrderReplay.confirm(history, 1, calls, order));
    }
  }
}
