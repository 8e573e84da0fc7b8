package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Violation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a search says of its own reach. */
class SearchTest {
  /** Merging would end these searches at once. */
  private static final Options OPTIONS = Explored.OPTIONS.without(Reduction.MERGED_STATES);

  private final AtomicInteger counter = new AtomicInteger();

  private Scenario incrementing(int threads, int times) {
    Runnable actor =
        () -> {
          for (int done = 0; done < times; done++) {
            counter.getAndIncrement();
          }
        };
    return Explored.scenario(Stream.generate(() -> actor).limit(threads).toArray(Runnable[]::new))
        .withArbiter(returning(counter::get));
  }

  @Test
  void eachExecutionIsCountedOnceByAnyNumberOfWorkers() {
    for (int workers : new int[] {1, 2, 5}) {
      Exploration exploration = Explorer.explore(incrementing(3, 4), OPTIONS.withWorkers(workers));
      Options asymmetric = OPTIONS.withWorkers(workers).without(Reduction.SYMMETRIC_ACTORS);
      assertThat(Explorer.explore(incrementing(3, 4), asymmetric).executions())
          .as("12! / (4! 4! 4!)")
          .isEqualTo(34_650);
      assertThat(Explored.outcomes(exploration)).containsExactly("12");
      assertThat(exploration.executions()).as("the same over 3!").isEqualTo(5_775);
    }
  }

  @Test
  void updatesRetriesAndLocksMeetNoDeadEnd() {
    Runnable retrying = () -> counter.getAndUpdate(seen -> seen + 1);
    Runnable allocating = () -> add(1);
    Runnable exchanging =
        () -> {
          int seen = counter.get();
          for (int found; (found = counter.compareAndExchange(seen, seen + 1)) != seen; ) {
            seen = found;
          }
        };
    Runnable spinning =
        () -> {
          while (counter.get() != 0 || !counter.compareAndSet(0, 1)) {}
          counter.set(0);
        };
    Runnable locking =
        () -> {
          synchronized (counter) {
            counter.setPlain(counter.getPlain() + 1);
          }
        };
    Options alike = OPTIONS.withWorkers(1);
    Options unlike = alike.without(Reduction.SYMMETRIC_ACTORS);
    for (Runnable actor :
        List.<Runnable>of(
            counter::getAndIncrement, retrying, allocating, exchanging, spinning, locking)) {
      Scenario four = Explored.scenario(actor, actor, actor, actor);
      assertThat(List.of(alike, unlike))
          .map(options -> Explorer.explore(four, options))
          .extracting(Exploration::executions, each -> each.effort().deadEnds())
          .containsExactly(tuple(1L, 0L), tuple(24L, 0L));
      assertThat(
              Explorer.explore(four, unlike.without(Reduction.NEEDLESS_POSTPONEMENTS))
                  .effort()
                  .deadEnds())
          .isPositive();
    }
  }

  @Test
  void anUpdateOfATakenWritePostponesOnlyItsTaker() {
    AtomicInteger permits = new AtomicInteger(2);
    Runnable actor =
        () -> {
          int left;
          do {
            left = permits.get();
          } while (left == 0 || !permits.compareAndSet(left, left - 1));
          counter.getAndIncrement();
          permits.getAndIncrement();
        };
    Scenario four = Explored.scenario(actor, actor, actor, actor);
    Options options = OPTIONS.withWorkers(1).without(Reduction.SYMMETRIC_ACTORS);

    Exploration exploration = Explorer.explore(four, options);

    assertThat(exploration.effort().deadEnds()).isZero();
    assertThat(exploration.executions())
        .isEqualTo(
            Explorer.explore(four, options.without(Reduction.NEEDLESS_POSTPONEMENTS)).executions());
  }

  @Test
  void workersMeetNoDeadEndBelowMergedUpdates() {
    Options options =
        Explored.OPTIONS.without(Reduction.SYMMETRIC_ACTORS).withUnmergedSteps(0).withWorkers(3);

    Exploration exploration = Explorer.explore(incrementing(10, 1), options);

    assertThat(exploration.executions() + exploration.effort().merged())
        .as("10!")
        .isEqualTo(3_628_800);
    assertThat(exploration.effort().deadEnds()).isZero();
  }

  private void add(int amount) {
    counter.getAndUpdate(seen -> seen + amount);
  }

  @Test
  void aFirstReadStandsInOnlyForLaterOnesOfItsMode() {
    int[] data = new int[1];
    Runnable writer =
        () -> {
          data[0] = 1;
          counter.setRelease(1);
        };
    Runnable reader =
        returning(
            () -> {
              for (int seen = counter.getAcquire(); seen == 0; ) {
                seen = counter.getOpaque();
              }
              return data[0];
            });
    assertThat(Explored.outcomes(writer, reader)).containsExactly("0", "1");
  }

  @Test
  void searchThatCannotEndSaysThatItSampled() {
    Exploration exploration =
        Explorer.explore(incrementing(6, 6), OPTIONS.withBudget(Duration.ofMillis(200)));
    assertThat(exploration.coverage()).isEqualTo(Coverage.SAMPLED);
    assertThat(exploration.limits().get(0).text()).contains("sampled with seed");
  }

  @Test
  void searchThatCannotEndNamesTheBoundThatItCompleted() {
    Options counted = OPTIONS.withWorkers(1).withMostSteps(200_000);
    Exploration exploration = Explorer.explore(incrementing(3, 12), counted);

    int bound = exploration.effort().bound().orElseThrow();
    assertThat(bound).isPositive();
    assertThat(exploration.limits().get(0).text()).contains("at most " + bound + " preemptions");
    assertThat(Explorer.explore(incrementing(2, 2), counted).effort().bound()).isEmpty();
  }

  @Test
  void boundOnExecutionsIsNoExhaustiveSearch() {
    assertThat(
            Explorer.explore(incrementing(6, 6), OPTIONS.withWorkers(1).withMostExecutions(100))
                .coverage())
        .isEqualTo(Coverage.SAMPLED);
  }

  @Test
  void samplesDependOnTheSeedAlone() {
    Runnable actor = returning(() -> counter.getAndIncrement() * 10 + counter.getAndIncrement());
    Scenario scenario = Explored.scenario(actor, actor, actor);
    Options sampling = OPTIONS.withSamplesOnly(200);
    assertThat(Explorer.explore(scenario, sampling.withWorkers(1)).outcomes())
        .isEqualTo(Explorer.explore(scenario, sampling.withWorkers(2)).outcomes())
        .isNotEqualTo(Explorer.explore(scenario, sampling.withSeed(99)).outcomes());
  }

  @Test
  void everyDistinctViolationIsKeptThoughOnlySomeHaveSteps() {
    Runnable actor = returning(() -> "" + counter.getAndIncrement() + counter.getAndIncrement());
    Scenario rejected =
        Explored.scenario(actor, actor, actor)
            .withJudge(
                history ->
                    Optional.of(
                        history.calls().stream().map(History.Call::result).toList().toString()));

    List<Violation> violations = Explorer.explore(rejected, OPTIONS).violations();

    assertThat(violations).as("6! / (2! 2! 2!)").hasSize(90);
    assertThat(violations.subList(0, 32)).noneMatch(found -> found.steps().isEmpty());
  }
}
