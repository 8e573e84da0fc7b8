package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.limits;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.seen;
import static dev.jumpq.explorer.Explored.violations;
import static dev.jumpq.explorer.model.Violation.ViolationType.HANG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Violation;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reductions of loops lose no outcome, and call nothing a hang that ends. */
class LoopTest {
  /** With a bound on steps no sample is drawn before a short search has ended. */
  private static final Options UNSAMPLED = Explored.OPTIONS.withWorkers(1).withMostSteps(1_000_000);

  private volatile int data;
  private volatile int ready;

  private void publish() {
    data = 1;
    ready = 1;
  }

  @Test
  void loopThatReadsItsDataFirstMayKeepTheOldValueInEitherOrderOfActors() {
    Runnable consumer =
        returning(
            () -> {
              int seen;
              do {
                seen = data;
              } while (ready == 0);
              return seen;
            });

    assertThat(outcomes(consumer, this::publish)).containsExactly("0", "1");
    assertThat(outcomes(this::publish, consumer)).containsExactly("0", "1");
  }

  @Test
  void loopThatOnlyAnOldValueLeadsToHangsThoughItsRoundsWrite() {
    AtomicInteger held = new AtomicInteger(1);
    BooleanSupplier swapping = () -> held.getAndSet(1) == 1;
    BooleanSupplier locking =
        () -> {
          synchronized (held) {
            return held.get() == 1;
          }
        };
    for (BooleanSupplier waits : List.of(swapping, locking)) {
      Runnable waiter =
          () -> {
            if (ready == 0) {
              while (waits.getAsBoolean()) {}
            }
          };

      assertThat(violations(waiter, this::publish)).containsExactly(HANG);
      assertThat(violations(this::publish, waiter)).containsExactly(HANG);
    }
  }

  @Test
  void longParkInABackOffIsAWait() {
    Runnable waiter =
        () -> {
          for (int spins = 0; ready == 0; spins++) {
            if (spins < 3) {
              Thread.onSpinWait();
            } else {
              LockSupport.parkNanos(Long.MAX_VALUE);
            }
          }
        };

    assertThat(violations(waiter, this::publish)).containsExactly(HANG);
  }

  @Test
  void shortParkInABackOffIsNone() {
    Runnable waiter =
        returning(
            () -> {
              for (int spins = 0; ready == 0; spins++) {
                if (spins > 3) {
                  LockSupport.parkNanos(1_000);
                }
              }
              return data;
            });

    assertThat(outcomes(waiter, this::publish)).containsExactly("1");
    assertThat(violations(waiter)).containsExactly(HANG);
  }

  private static void pauseThatMayNeverEnd(int spins) {
    for (int done = 0; done != spins; done += 2) {
      Thread.onSpinWait();
    }
  }

  @Test
  void pauseThatMayNeverEndIsNotSkipped() {
    Runnable waiter =
        () -> {
          for (int spins = 0; ready == 0; spins++) {
            pauseThatMayNeverEnd(spins);
          }
        };

    assertThat(limits(waiter, this::publish)).contains(Limit.Cause.UNSUPPORTED);
  }

  private static final class Counter {
    int count;
  }

  private String countUpTo(long limit) {
    for (long spins = 0; ready == 0; ) {
      if (++spins == limit) {
        return "gave up";
      }
    }
    return "ready";
  }

  private String countDownFrom(int limit) {
    for (int spins = limit; --spins != 0; ) {
      if (ready != 0) {
        return "ready";
      }
    }
    return "gave up";
  }

  private String countInAnObject(int limit) {
    for (Counter counter = new Counter(); ready == 0; ) {
      if (++counter.count == limit) {
        return "gave up";
      }
    }
    return "ready";
  }

  private String countUnevenly(int limit) {
    for (int spins = 0, total = 0; ready == 0; total += spins++ & 1) {
      if (total == limit) {
        return "gave up";
      }
    }
    return "ready";
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 100, 4_097, 4_101, 10_000, 3_000_000})
  void boundedSpinEnds(int limit) {
    assertThat(seen(returning(() -> countUpTo(limit)))).containsExactly("gave up");
    assertThat(seen(returning(() -> countDownFrom(limit)))).containsExactly("gave up");
    assertThat(seen(returning(() -> countInAnObject(limit)))).containsExactly("gave up");
  }

  @Test
  void spinPastTheRangeOfAnIntEnds() {
    assertThat(seen(returning(() -> countUpTo(5_000_000_000L)))).containsExactly("gave up");
  }

  @Test
  void unevenCountIsRunOrGivenUpButNeverCalledAHang() {
    assertThat(seen(returning(() -> countUnevenly(10_000)))).containsExactly("gave up");

    Exploration tooLong = Explored.of(returning(() -> countUnevenly(10_000_000)));
    assertThat(tooLong.violations()).isEmpty();
    assertThat(tooLong.coverage()).isEqualTo(Exploration.Coverage.UNSUPPORTED);
  }

  @Test
  void countThatNothingLimitsIsAHang() {
    Runnable counting =
        returning(
            () -> {
              int spins = 0;
              while (ready == 0) {
                spins++;
              }
              return spins;
            });

    assertThat(violations(counting)).containsExactly(HANG);
  }

  @Test
  void violationAfterSkippedRoundsSurvivesItsReplay() {
    assertThat(violations(() -> data = 1 / (countInAnObject(10_000).length() - "gave up".length())))
        .containsExactly(Violation.ViolationType.EXCEPTION);
  }

  @Test
  void secondSpuriousReturnThatWouldMatterIsALimit() {
    AtomicInteger value = new AtomicInteger();
    Runnable countsFailures =
        returning(
            () -> {
              int failures = 0;
              while (!value.weakCompareAndSetVolatile(0, 1)) {
                failures++;
              }
              return failures;
            });
    Runnable onlyRetries =
        () -> {
          while (!value.weakCompareAndSetVolatile(0, 1)) {}
        };

    assertThat(limits(countsFailures)).containsExactly(Limit.Cause.LOOP);
    assertThat(limits(onlyRetries)).isEmpty();
  }

  private static final class Link {
    Link next;
  }

  private final AtomicReference<Link> top = new AtomicReference<>();

  private Runnable pushing(BiPredicate<Link, Link> swap) {
    return () -> {
      Link link = new Link();
      do {
        link.next = top.getOpaque();
      } while (!swap.test(link.next, link));
    };
  }

  @Test
  void failedAttemptsToPushANodeAreNoExecutions() {
    Runnable push = pushing(top::compareAndSet);
    Options asymmetric = Explored.OPTIONS.without(Reduction.SYMMETRIC_ACTORS);
    Scenario scenario = Explored.scenario(push, push, push);

    assertThat(Explorer.explore(scenario, asymmetric).executions()).as("3!").isEqualTo(6);
    assertThat(
            Explorer.explore(scenario, asymmetric.without(Reduction.FAILED_ATTEMPTS)).executions())
        .isGreaterThan(6);
  }

  /** As in the JDK's queued locks, a thread fills in its node again until a queue has a tail. */
  @Test
  void failedRoundsThatRefillANodeAreNotUnrolled() {
    AtomicReference<Link> tail = new AtomicReference<>();
    Runnable enqueuing =
        () -> {
          Link node = new Link();
          while (true) {
            Link last = tail.get();
            node.next = last;
            if (last != null && tail.compareAndSet(last, node)) {
              return;
            }
            Link first = new Link();
            if (last == null && top.compareAndSet(null, first)) {
              tail.set(first);
            }
          }
        };

    assertThat(Explored.of(enqueuing, enqueuing).limits()).isEmpty();
  }

  /** Only a failed round can see the 1, and so order the first actor's call before the last. */
  @Test
  void failedRoundThatOrdersTwoCallsIsJudged() {
    AtomicInteger turn = new AtomicInteger();
    Runnable first = callingThenWriting(turn);
    Runnable last =
        () -> {
          while (turn.getAcquire() != 2) {}
          Calls.begin("last");
          Calls.end(null);
        };

    assertThat(violationsIfOrdered(first, () -> turn.setRelease(2), last)).isNotEmpty();
    assertThat(violationsIfOrdered(first, () -> turn.setRelease(2), () -> {})).isEmpty();
  }

  @Test
  void failedRoundOrdersCallsThroughALaterFence() {
    AtomicInteger turn = new AtomicInteger();
    Runnable last =
        () -> {
          while (turn.getOpaque() != 2) {}
          VarHandle.acquireFence();
          Calls.begin("last");
          Calls.end(null);
        };

    assertThat(violationsIfOrdered(callingThenWriting(turn), () -> turn.setRelease(2), last))
        .isNotEmpty();
  }

  @Test
  void failedRoundOfAThreadThatTellsNobodyIsNoExecution() {
    AtomicInteger turn = new AtomicInteger();
    Runnable last =
        () -> {
          Calls.begin("last");
          while (turn.getAcquire() != 2) {}
          Calls.end(null);
        };
    Scenario scenario = Explored.scenario(callingThenWriting(turn), () -> turn.setRelease(2), last);

    // Each order of the two writes gives one. Where the 1 comes last, the spin may also hang.
    assertThat(Explorer.explore(scenario, UNSAMPLED).outcomes())
        .extracting(OutcomeCount::count)
        .containsExactly(2L);
  }

  private static Runnable callingThenWriting(AtomicInteger turn) {
    return () -> {
      Calls.begin("first");
      Calls.end(null);
      turn.setRelease(1);
    };
  }

  /** The first actor takes the monitor only in rounds that change nothing. */
  @Test
  void idleRoundThatTellsOfACallIsJudged() {
    AtomicInteger done = new AtomicInteger();
    Runnable first =
        () -> {
          Calls.begin("first");
          Calls.end(null);
          while (done.getOpaque() == 0) {
            synchronized (done) {
            }
          }
        };
    Runnable last =
        () -> {
          synchronized (done) {
          }
          Calls.begin("last");
          Calls.end(null);
          done.setOpaque(1);
        };

    assertThat(violationsIfOrdered(first, last)).isNotEmpty();
  }

  /** Rejects each history in which the first actor's call precedes another's. */
  private static List<Violation> violationsIfOrdered(Runnable... actors) {
    Scenario scenario =
        Explored.scenario(actors)
            .withJudge(
                history ->
                    history.calls().stream()
                        .filter(call -> call.after().get(0) > 0)
                        .findFirst()
                        .map(call -> "ordered"));
    return Explorer.explore(scenario, UNSAMPLED).violations().stream()
        .filter(each -> each.kind() == Violation.ViolationType.REJECTED_HISTORY)
        .toList();
  }

  private Counter published;

  @Test
  void racyReaderSeesWhatAFailedAttemptWrote() {
    AtomicInteger turn = new AtomicInteger(1);
    Runnable claimer =
        () -> {
          Counter claim = new Counter();
          int seen;
          do {
            seen = turn.get();
            claim.count = seen;
          } while (!turn.compareAndSet(seen, seen + 10));
          published = claim;
        };
    Runnable reader =
        returning(() -> Optional.ofNullable(published).map(claim -> claim.count).orElse(0));
    Scenario scenario =
        Explored.scenario(claimer, () -> turn.compareAndSet(1, 2), reader)
            .withArbiter(returning(turn::get));

    assertThat(outcomes(Explorer.explore(scenario, Explored.OPTIONS))).contains("1, 12", "2, 12");
  }

  private int plain;

  @Test
  void lockThatWaitsOnStalePlainReadsIsSearchedToTheEnd() {
    Lock lock = new ReentrantReadWriteLock().writeLock();
    Runnable increment =
        returning(
            () -> {
              lock.lock();
              try {
                return ++plain;
              } finally {
                lock.unlock();
              }
            });

    assertThat(outcomes(increment, increment)).containsExactly("1, 2", "2, 1");
  }

  private Runnable countingWhile(BooleanSupplier goesOn) {
    return returning(
        () -> {
          int rounds = 0;
          while (rounds < 20 && goesOn.getAsBoolean()) {
            rounds++;
          }
          return rounds == 20;
        });
  }

  @Test
  void roundsThatUseUpWritesAreNotSkipped() {
    Runnable toggling =
        () -> {
          for (int next = 1; next <= 5; next++) {
            data = next & 1;
          }
        };
    Runnable twoPlainWrites =
        () -> {
          plain = 1;
          plain = 2;
        };

    assertThat(seen(countingWhile(() -> data + 1 == data), toggling)).containsExactly("false");
    assertThat(seen(countingWhile(() -> plain + ready != plain), twoPlainWrites))
        .containsExactly("false");
  }

  private static int pause(int spins) {
    if (spins > 2) {
      Thread.onSpinWait();
    }
    return spins + 1;
  }

  @Test
  void hangInABackOffWhoseCallsMayFailSurvivesItsReplay() {
    Runnable waiter =
        () -> {
          for (int spins = 0; ready == 0; ) {
            spins = pause(spins);
          }
        };
    Options failing = Explored.OPTIONS.withFailingCalls(site -> true);

    assertThat(Explorer.explore(Explored.scenario(waiter), failing).violations())
        .extracting(Violation::kind)
        .contains(HANG);
  }
}
