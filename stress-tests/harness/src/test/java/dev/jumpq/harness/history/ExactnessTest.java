package dev.jumpq.harness.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.statistics.Statistics;

class ExactnessTest {
  private static final Duration AMPLE = Duration.ofMinutes(5);

  record Sample(List<Call> calls, long capacity) {
    static Sample of(long seed, int mostCalls, int mostDamage) {
      var random = new SplittableRandom(seed);
      long capacity = random.nextInt(4) == 0 ? HistoryChecker.UNBOUNDED : random.nextInt(1, 5);
      var simulation =
          new Simulation(
              random.nextInt(1, 5),
              random.nextBoolean() ? 1 : random.nextInt(2, 4),
              capacity,
              random.nextInt(70),
              random.nextBoolean() ? 1 : random.nextInt(2, 12),
              random.nextBoolean() ? 0 : random.nextInt(5, 40));
      List<Call> calls = simulation.record(random.nextInt(1, mostCalls), seed);
      for (int left = random.nextInt(mostDamage + 1); left > 0; left--) {
        Simulation.damage(calls, random.nextInt(calls.size()), random);
      }
      Collections.shuffle(calls, new Random(seed));
      return new Sample(calls, capacity);
    }

    Verdict verdict() {
      return HistoryChecker.check(
              Call.history(calls), capacity, new Leeway(false, false, false), AMPLE)
          .verdict();
    }
  }

  @Property(tries = 10_000, seed = "1")
  void agreesWithExhaustiveSearch(@ForAll @LongRange(min = 1L << 40) long seed) {
    var sample = Sample.of(seed, 26, 2);
    boolean linearizable = Exhaustive.isLinearizable(sample.calls, sample.capacity);
    Statistics.label("linearizable")
        .collect(linearizable)
        .coverage(
            seen -> {
              seen.check(true).percentage(share -> share > 25);
              seen.check(false).percentage(share -> share > 25);
            });
    assertThat(sample.verdict())
        .as("%s", sample)
        .isEqualTo(linearizable ? Verdict.PASS : Verdict.FAIL);
  }

  @Property(tries = 300, seed = "2")
  void longerCorrectHistoriesPass(@ForAll long seed) {
    assertThat(Sample.of(seed, 2_000, 0).verdict()).isEqualTo(Verdict.PASS);
  }

  /** A failure may rest on an excerpt alone, so an excerpt must never invent one. */
  @Property(tries = 2_000, seed = "3")
  void everyExcerptOfACorrectHistoryHasAnOrder(@ForAll long seed) {
    var sample = Sample.of(seed, 60, 0);
    var calls = CallOrder.of(Call.history(sample.calls), sample.capacity);
    var random = new SplittableRandom(seed);
    var excerpt =
        new Excerpts(calls, new Elements(calls))
            .of(IntStream.range(0, calls.count).filter(call -> random.nextInt(4) > 0).toArray());
    assertThat(new OrderSearch(excerpt.calls()).run(Long.MAX_VALUE, Deadline.after(AMPLE)))
        .isEqualTo(OrderSearch.Outcome.FOUND);
  }
}
