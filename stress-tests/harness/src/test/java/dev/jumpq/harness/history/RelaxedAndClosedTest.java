package dev.jumpq.harness.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.history.ExactnessTest.Sample;
import dev.jumpq.harness.spec.Linearizability;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.QueueModel;
import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.statistics.Statistics;

class RelaxedAndClosedTest {
  private static final int PRODUCERS = 3;

  private static void expect(boolean allowed, Decision decision, Object sample) {
    Statistics.label("allowed")
        .collect(allowed)
        .coverage(
            seen -> {
              seen.check(true).percentage(share -> share > 10);
              seen.check(false).percentage(share -> share > 5);
            });
    assertThat(decision.verdict())
        .as("%s", sample)
        .isEqualTo(allowed ? Verdict.PASS : Verdict.FAIL);
  }

  @Property(tries = 3_000, seed = "4")
  void closeAgreesWithExhaustiveSearch(@ForAll @LongRange(min = 1L << 40) long seed) {
    var random = new SplittableRandom(seed);
    var sample = Sample.of(seed, 14, 1);
    var calls = new ArrayList<Call>();
    // Calls at the very tick of the closing overlap it even on one thread, so each gets its own.
    for (Call call : sample.calls()) {
      calls.add(new Call(calls.size(), call.op(), call.value(), call.start(), call.end()));
    }
    long last = calls.stream().mapToLong(Call::end).max().orElseThrow();
    for (int extra = random.nextInt(1, 5); extra > 0; extra--) {
      long start = random.nextLong(last / 2, last + 1);
      boolean closes = extra == 1 || random.nextInt(4) == 0;
      CallType op = closes ? CallType.CLOSE : CallType.OFFER_FULL;
      calls.add(new Call(calls.size(), op, 0, start, random.nextLong(start, last + 2)));
    }

    expect(
        Exhaustive.isLinearizable(calls, sample.capacity()),
        HistoryChecker.check(
            Call.history(calls),
            sample.capacity(),
            new Leeway(false, false, false),
            Duration.ofMinutes(5)),
        calls + " with capacity " + sample.capacity());
  }

  /** The specification's own judge is the reference. It shares no code with the checker. */
  @Property(tries = 4_000, seed = "5")
  void missedElementsAgreeWithTheSpecification(
      @ForAll @LongRange(min = 1L << 40) long seed, @ForAll boolean declared) {
    var random = new SplittableRandom(seed);
    List<Call> calls = withMisses(random);
    var leeway = new Leeway(declared, false, false);
    boolean relaxedPolls = !declared || random.nextBoolean();
    var history = RecordedHistory.builder();
    for (Call call : calls) {
      history.add(
          history.thread("t" + call.thread()), call.op(), call.value(), call.start(), call.end());
      if (relaxedPolls
          && call.thread() == PRODUCERS
          && call.op() != CallType.EMPTY
          && call.op() != CallType.SIZE) {
        history.markRelaxed();
      }
    }

    expect(
        Linearizability.holds(
            new QueueModel(List.of(), Integer.MAX_VALUE, false, false),
            leeway,
            calls.stream().map(call -> specified(call, calls, relaxedPolls)).toList()),
        HistoryChecker.check(
            history.build(), HistoryChecker.UNBOUNDED, leeway, Duration.ofMinutes(5)),
        calls);
  }

  /**
   * A correct history that ends empty, in which one poll is preceded by a call that may have missed
   * its element.
   */
  private static List<Call> withMisses(SplittableRandom random) {
    var calls = new ArrayList<Call>();
    var simulation = new Simulation(PRODUCERS, 1, HistoryChecker.UNBOUNDED, 0, 1, 6);
    for (Call call : simulation.record(12, random.nextLong())) {
      calls.add(new Call(call.thread(), call.op(), call.value(), 4 * call.start(), 4 * call.end()));
    }
    var left = new ArrayList<Long>();
    calls.stream()
        .filter(call -> call.op() == CallType.OFFER)
        .forEach(call -> left.add(call.value()));
    calls.stream()
        .filter(call -> call.op() == CallType.POLL)
        .forEach(call -> left.remove(call.value()));
    long time = calls.get(calls.size() - 1).end();
    for (long element : left) {
      calls.add(new Call(PRODUCERS, CallType.POLL, element, time += 4, time += 4));
    }
    List<Call> polls = calls.stream().filter(call -> call.op() == CallType.POLL).toList();
    if (!polls.isEmpty()) {
      long start = polls.get(random.nextInt(Math.min(3, polls.size()))).start();
      CallType miss =
          List.of(CallType.POLL_NULL, CallType.EMPTY, CallType.SIZE).get(random.nextInt(3));
      calls.add(
          new Call(
              PRODUCERS,
              miss,
              miss == CallType.SIZE ? random.nextInt(3) : 0,
              start - 2,
              start - 1));
    }
    calls.sort(Comparator.comparingLong(Call::start));
    return calls;
  }

  private static dev.jumpq.harness.spec.Call specified(Call call, List<Call> all, boolean relaxed) {
    List<Integer> after =
        IntStream.rangeClosed(0, PRODUCERS)
            .mapToObj(
                thread ->
                    (int)
                        all.stream()
                            .filter(other -> other.thread() == thread && other.end() < call.start())
                            .count())
            .toList();
    int index = after.get(call.thread());
    if (call.op() == CallType.OFFER) {
      var offer = new Operation(QueueMethod.OFFER, (int) call.value(), 0);
      return new dev.jumpq.harness.spec.Call(call.thread(), index, offer, true, after);
    }
    if (call.op() == CallType.EMPTY || call.op() == CallType.SIZE) {
      boolean isSize = call.op() == CallType.SIZE;
      var count = Operation.of(isSize ? QueueMethod.SIZE : QueueMethod.IS_EMPTY);
      return new dev.jumpq.harness.spec.Call(
          call.thread(), index, count, isSize ? (Object) (int) call.value() : true, after);
    }
    var poll = Operation.of(relaxed ? QueueMethod.RELAXED_POLL : QueueMethod.POLL);
    Integer result = call.op() == CallType.POLL ? (int) call.value() : null;
    return new dev.jumpq.harness.spec.Call(call.thread(), index, poll, result, after);
  }
}
