package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.doing;
import static dev.jumpq.explorer.Explored.limits;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.seen;
import static dev.jumpq.explorer.Explored.violations;
import static dev.jumpq.explorer.model.Violation.ViolationType.HANG;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One clock for all threads, and the three bands of time-outs. */
class TimeTest {
  private final CountDownLatch gate = new CountDownLatch(1);
  private volatile long stamp;
  private volatile boolean set;

  @Test
  void twoReadingsMayOrMayNotDiffer() {
    assertThat(outcomes(returning(() -> elapsedAround(() -> {}) > 0 ? 1 : 0)))
        .containsExactly("0", "1");
  }

  private static long elapsedAround(Runnable action) {
    long start = System.nanoTime();
    action.run();
    return System.nanoTime() - start;
  }

  @Test
  void clockRunsForwardsAlongHappensBefore() {
    Runnable stamping =
        () -> {
          stamp = System.nanoTime();
          set = true;
        };

    assertThat(outcomes(stamping, returning(() -> set && System.nanoTime() - stamp < 0)))
        .containsExactly("false");
    assertThat(
            outcomes(
                stamping,
                returning(
                    () -> {
                      long now = System.nanoTime();
                      return set && now - stamp < 0;
                    })))
        .containsExactly("false", "true");
  }

  @Test
  void eachShortDeadlineRunsOutInItsTurn() {
    Runnable grading =
        returning(
            () -> {
              long elapsed = elapsedAround(() -> {});
              return (elapsed > 1_000 ? "a" : "")
                  + (elapsed > 1_000_000 ? "b" : "")
                  + (elapsed >= SECONDS.toNanos(1) ? "c" : "");
            });

    assertThat(outcomes(grading)).containsExactly("", "a", "ab");
  }

  @Test
  void sleepTakesItsTime() {
    assertThat(
            outcomes(
                returning(
                    () -> elapsedAround(doing(() -> Thread.sleep(2_000))) >= SECONDS.toNanos(2))))
        .containsExactly("true");
  }

  @Test
  void shortLeaseMayExpireBetweenTwoThreads() {
    AtomicLong lease = new AtomicLong();
    Runnable acquire =
        returning(
            () -> {
              long now = System.nanoTime();
              long held = lease.get();
              return (held == 0 || now - held > 1_000) && lease.compareAndSet(held, now);
            });

    assertThat(outcomes(acquire, acquire))
        .containsExactly("false, true", "true, false", "true, true");
  }

  /** The reader's other course fixes the two stamps so that the flag is never raised. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readWaitsForAWriteThatOnlyOneResultOfItsComparisonAllows(boolean late) {
    AtomicLong first = new AtomicLong();
    AtomicInteger begun = new AtomicInteger();
    AtomicInteger flag = new AtomicInteger();
    Runnable stamping =
        () -> {
          first.set(System.nanoTime());
          stamp = System.nanoTime();
          set = true;
        };
    BooleanSupplier due = () -> set && (stamp - first.get() > 1_000) == late;
    Runnable reading = returning(() -> due.getAsBoolean() ? "flag " + flag.get() : begun.get());
    Runnable raising =
        () -> {
          if (begun.get() == 1 && due.getAsBoolean()) {
            flag.set(1);
          }
        };

    assertThat(outcomes(stamping, reading, raising, () -> begun.set(1)))
        .containsExactly("0", "1", "flag 0", "flag 1");
  }

  @Test
  void waitThatOnlyItsTimeOutEndsMeetsNoDeadEnd() {
    Runnable waiting = returning(() -> spinFor(5));

    assertThat(Explored.of(waiting, () -> stamp = 1).effort().deadEnds()).isZero();
  }

  @Test
  void shortTimeOutRunsOutAtAnyPoint() {
    assertThat(outcomes(returning(() -> gate.await(999, MILLISECONDS)), gate::countDown))
        .containsExactly("false", "true");
  }

  @Test
  void guardRunsOutOnlyWhenEveryThreadWaits() {
    assertThat(outcomes(returning(() -> gate.await(1, SECONDS)), gate::countDown))
        .containsExactly("true");
    assertThat(outcomes(returning(() -> gate.await(3_599, SECONDS)))).containsExactly("false");
  }

  @Test
  void anHourNeverRunsOut() {
    assertThat(outcomes(returning(() -> gate.await(1, HOURS)), gate::countDown))
        .containsExactly("true");
    assertThat(violations(returning(() -> gate.await(1, HOURS)))).containsExactly(HANG);
  }

  private boolean spinFor(long millis) {
    long deadline = System.currentTimeMillis() + millis;
    while (!set && System.currentTimeMillis() < deadline) {
      Thread.onSpinWait();
    }
    return set;
  }

  @Test
  void deadlineOfASpinHasTheSameBands() {
    assertThat(outcomes(returning(() -> spinFor(999)), () -> set = true))
        .containsExactly("false", "true");
    assertThat(outcomes(returning(() -> spinFor(1_000)), () -> set = true)).containsExactly("true");
    assertThat(outcomes(returning(() -> spinFor(1_000)))).containsExactly("false");
    assertThat(violations(returning(() -> spinFor(HOURS.toMillis(1))))).containsExactly(HANG);
  }

  @Test
  void waitThatNeverReadsTheClockAgainHangs() {
    for (long millis : new long[] {1, 5_000}) {
      for (Runnable pause : List.<Runnable>of(() -> {}, () -> LockSupport.parkNanos(10))) {
        Runnable waiting =
            () -> {
              long deadline = System.currentTimeMillis() + millis;
              long now = System.currentTimeMillis();
              while (!set && now < deadline) {
                pause.run();
              }
            };

        assertThat(violations(waiting)).as("%d ms", millis).containsExactly(HANG);
      }
    }
  }

  @Test
  void waitWhoseDeadlineMovesWithEachRoundHangs() {
    for (long millis : new long[] {10, 5_000}) {
      Runnable restarting =
          () -> {
            long start;
            do {
              start = System.currentTimeMillis();
            } while (!set && System.currentTimeMillis() - start < millis);
          };
      Runnable sliding =
          () -> {
            long deadline = System.currentTimeMillis() + millis;
            while (!set && System.currentTimeMillis() < deadline) {
              LockSupport.parkNanos(10);
              deadline = System.currentTimeMillis() + millis;
            }
          };

      assertThat(violations(restarting)).as("%d ms", millis).containsExactly(HANG);
      assertThat(violations(sliding)).as("%d ms", millis).containsExactly(HANG);
      assertThat(violations(sliding, () -> set = true)).as("%d ms", millis).isEmpty();
    }
  }

  @Test
  void longTimeOutMayRunOutLate() {
    Runnable sleeper =
        returning(
            () -> {
              long deadline = System.currentTimeMillis() + 5_000;
              Thread.sleep(5_000);
              long late = System.currentTimeMillis() - deadline;
              return late < 0 ? "early" : late == 0 ? "on time" : late < 2_000 ? "late" : "lost";
            });
    Runnable waitingForTheVeryMoment =
        () -> {
          long deadline = System.currentTimeMillis() + 5_000;
          while (System.currentTimeMillis() != deadline) {}
        };

    assertThat(outcomes(sleeper)).containsExactly("late", "on time");
    assertThat(violations(waitingForTheVeryMoment)).containsExactly(HANG);
  }

  @Test
  void deadlineThatIsComputedOtherwiseRunsOutWhenAllWait() {
    IntFunction<Runnable> waiting =
        seconds ->
            returning(
                () -> {
                  Instant deadline = Instant.now().plusSeconds(seconds);
                  while (!set && Instant.now().isBefore(deadline)) {}
                  return set;
                });

    assertThat(Explored.seen(waiting.apply(5))).containsExactly("false");
    assertThat(Explored.seen(waiting.apply(5), () -> set = true)).containsExactly("true");
    assertThat(violations(waiting.apply(100_000))).containsExactly(HANG);
  }

  private Runnable settingAfter(long millis) {
    return doing(
        () -> {
          Thread.sleep(millis);
          set = true;
        });
  }

  @Test
  void guardsRunOutInTheOrderOfTheirDeadlines() {
    assertThat(outcomes(returning(() -> spinFor(10_000)), settingAfter(5_000)))
        .containsExactly("true");
    assertThat(outcomes(returning(() -> spinFor(2_000)), settingAfter(5_000)))
        .containsExactly("false");
    assertThat(limits(returning(() -> spinFor(5_000)), settingAfter(5_000)))
        .containsExactly(Limit.Cause.TIME);
  }

  @Test
  void loopOfGuardsWakesForALateWriteAndHangsWithoutOne() {
    Runnable polling =
        doing(
            () -> {
              while (!set) {
                Thread.sleep(2_000);
              }
            });

    assertThat(violations(polling, settingAfter(9_000))).isEmpty();
    assertThat(violations(polling)).containsExactly(HANG);
  }

  @Test
  void timedWaitOnAMonitorRunsOut() {
    Object monitor = new Object();
    Runnable waiting =
        returning(
            () -> {
              long deadline = System.currentTimeMillis() + 30_000;
              synchronized (monitor) {
                for (long left = 30_000;
                    !set && left > 0;
                    left = deadline - System.currentTimeMillis()) {
                  monitor.wait(left);
                }
              }
              return set;
            });

    assertThat(seen(waiting)).containsExactly("false");
  }

  @Test
  void stampsThatDecideNothingCostNothing() {
    AtomicInteger counter = new AtomicInteger();
    long[] log = new long[8];
    IntFunction<Runnable> worker =
        first ->
            () -> {
              for (int index = first; index < first + 4; index++) {
                log[index] = System.nanoTime() / 1_000;
                counter.incrementAndGet();
              }
            };

    Exploration exploration = Explored.of(worker.apply(0), worker.apply(4));

    assertThat(exploration.limits()).isEmpty();
    assertThat(exploration.executions()).as("8! / (4! 4!)").isEqualTo(70);
  }

  @Test
  void otherFunctionsOfTheClockAreSampled() {
    Exploration exploration = Explored.of(returning(() -> elapsedAround(() -> {}) / 1_000_000 > 5));

    assertThat(seen(exploration)).containsExactly("false", "true");
    assertThat(limits(exploration)).containsExactly(Limit.Cause.TIME);
  }
}
