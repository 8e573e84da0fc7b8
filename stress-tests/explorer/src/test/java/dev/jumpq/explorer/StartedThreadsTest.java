package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.doing;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.violations;
import static dev.jumpq.explorer.model.Violation.ViolationType.EXCEPTION;
import static dev.jumpq.explorer.model.Violation.ViolationType.HANG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Judgement;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that the program starts, itself or through an executor. */
@SuppressWarnings({"FutureReturnValueIgnored", "ThreadJoinLoop"})
class StartedThreadsTest {
  private int plain;
  private int other;
  private volatile boolean flag;

  private static Thread started(Explored.Action body) {
    Thread thread = new Thread(doing(body));
    thread.start();
    return thread;
  }

  @Test
  void startAndJoinOrderPlainAccesses() {
    Exploration result =
        Explored.of(
            returning(
                () -> {
                  plain = 1;
                  started(() -> plain += 2).join();
                  return plain;
                }));
    assertThat(outcomes(result)).containsExactly("3");
    assertThat(result.races()).isEmpty();
    assertThat(result.executions()).isOne();
  }

  @Test
  void nothingElseOrdersAStartedThread() {
    assertThat(
            outcomes(
                returning(
                    () -> {
                      started(
                          () -> {
                            plain = 1;
                            other = 1;
                          });
                      return other + "" + plain;
                    })))
        .containsExactly("00", "01", "10", "11");
  }

  @Test
  void isAliveAndTimedJoinsOrderOnlyOnceTheThreadHasEnded() {
    assertThat(
            outcomes(
                returning(
                    () -> {
                      Thread thread = started(() -> plain = 1);
                      thread.join(10);
                      return thread.isAlive() + "" + plain;
                    })))
        .containsExactly("false1", "true0", "true1");
  }

  @Test
  void startedThreadsStartAndJoinOthers() {
    assertThat(
            outcomes(
                returning(
                    () -> {
                      Thread first = started(() -> started(() -> plain = 1).join());
                      Thread second =
                          started(
                              () -> {
                                first.join();
                                other = plain;
                              });
                      first.join();
                      int seen = plain;
                      second.join();
                      return seen + "" + other + first.getState();
                    })))
        .containsExactly("11TERMINATED");
  }

  @Test
  void aThreadStartsOnce() {
    Thread thread = new Thread(() -> {});
    assertThat(Explored.of(thread::start, thread::start).violations())
        .isNotEmpty()
        .allMatch(each -> each.summary().contains("IllegalThreadStateException"));
  }

  @Test
  void anInterruptEndsAJoin() {
    assertThat(
            outcomes(
                returning(
                    () -> {
                      Thread me = Thread.currentThread();
                      Thread thread = started(me::interrupt);
                      try {
                        thread.join();
                        return "joined " + me.isInterrupted();
                      } catch (InterruptedException e) {
                        return "thrown " + me.isInterrupted();
                      }
                    })))
        .containsExactly("joined true", "thrown false");
  }

  @Test
  void theScheduleOfAnInterruptedJoinRunsAgain() {
    Scenario scenario =
        Explored.scenario(
            doing(
                () -> {
                  Thread me = Thread.currentThread();
                  started(() -> plain = 1).join();
                  started(me::interrupt).join();
                }));
    Violation found = Explorer.explore(scenario, Explored.OPTIONS).violations().get(0);

    assertThat(
            Explorer.explore(scenario, Explored.OPTIONS.withSchedule(found.schedule()))
                .violations())
        .extracting(Violation::summary)
        .containsExactly(found.summary());
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 10, 5_000})
  void aJoinAfterAnInterruptStillTimesOutOrHangs(long millis) {
    Exploration result =
        Explored.of(
            returning(
                () -> {
                  Thread thread =
                      started(
                          () -> {
                            while (!flag) {}
                          });
                  Thread.currentThread().interrupt();
                  try {
                    thread.join();
                  } catch (InterruptedException e) {
                    thread.join(millis);
                  }
                  flag = true;
                  return "timed out";
                }));
    assertThat(result.limits()).isEmpty();
    assertThat(result.violations())
        .hasSize(millis == 0 ? 1 : 0)
        .allMatch(each -> each.kind() == Violation.ViolationType.HANG);
    assertThat(result.executions()).isPositive();
  }

  @Test
  void aStartedThreadMayJoinAnActor() {
    assertThat(
            violations(
                () -> {
                  Thread actor = Thread.currentThread();
                  started(
                      () -> {
                        actor.join();
                        assert plain == 1;
                      });
                  plain = 1;
                }))
        .isEmpty();
  }

  @Test
  void theArbiterFollowsTheActorsButNotWhatTheyStarted() {
    Scenario scenario =
        Explored.scenario(() -> started(() -> plain = 1), () -> other = 1)
            .withArbiter(returning(() -> plain + "" + other));
    assertThat(outcomes(Explorer.explore(scenario, Explored.OPTIONS))).containsExactly("01", "11");
  }

  @Test
  void aStartedThreadHasItsOwnIdentityAndLocals() {
    InheritableThreadLocal<String> local = new InheritableThreadLocal<>();
    assertThat(
            outcomes(
                returning(
                    () -> {
                      local.set("parent");
                      String[] seen = {""};
                      Thread thread =
                          new Thread("child") {
                            @Override
                            public void run() {
                              seen[0] = local.get() + Thread.currentThread().getName();
                              local.set("changed");
                              other = ThreadLocalRandom.current().nextInt();
                            }
                          };
                      thread.start();
                      thread.join();
                      return seen[0] + local.get();
                    })))
        .containsExactly("parentchildparent");
  }

  @Test
  void startedThreadsWaitAndNotify() {
    Object lock = new Object();
    Explored.Action waiting =
        () -> {
          synchronized (lock) {
            while (plain == 0) {
              lock.wait();
            }
          }
        };
    Explored.Action notifying =
        () -> {
          synchronized (lock) {
            plain = 1;
            lock.notifyAll();
          }
        };
    assertThat(violations(() -> started(waiting), doing(notifying))).isEmpty();
    assertThat(violations(() -> started(waiting))).containsExactly(HANG);
  }

  @Test
  void aDaemonThatWaitsIsNoHangUnlessItIsAwaited() {
    for (Runnable waits : new Runnable[] {LockSupport::park, this::spin}) {
      assertThat(violations(() -> daemon(waits))).isEmpty();
      assertThat(violations(doing(() -> daemon(waits).join()))).containsExactly(HANG);
      assertThat(violations(() -> new Thread(waits).start())).containsExactly(HANG);
    }
  }

  private void spin() {
    while (!flag) {}
  }

  private static Thread daemon(Runnable body) {
    Thread thread = new Thread(body);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  @Test
  void anExceptionFailsUnlessTheThreadsOwnHandlerTakesIt() {
    assertThat(violations(() -> daemon(() -> plain = 1 / other))).containsExactly(EXCEPTION);
    assertThat(
            outcomes(
                returning(
                    () -> {
                      Thread thread = new Thread(() -> plain = 1 / other);
                      thread.setUncaughtExceptionHandler((where, e) -> plain = 7);
                      thread.start();
                      thread.join();
                      return plain;
                    })))
        .containsExactly("7");
  }

  @Test
  void tooManyThreadsAreInconclusive() {
    Judgement judgement =
        Explored.of(
                () -> {
                  for (int count = 0; count < 25; count++) {
                    started(() -> {});
                  }
                })
            .judgement();
    assertThat(judgement.result()).isEqualTo(Judgement.Result.INCONCLUSIVE);
    assertThat(judgement.reason()).contains("more than 24 started threads");
  }

  @Test
  void anIdleWorkerIsNoHangButABlockedTaskIs() {
    assertThat(
            outcomes(
                returning(
                    () -> {
                      plain = 1;
                      return Executors.newSingleThreadExecutor().submit(() -> plain).get();
                    })))
        .containsExactly("1");
    assertThat(violations(() -> Executors.newFixedThreadPool(1).execute(this::spin)))
        .containsExactly(HANG);
  }

  @Test
  void aPoolLosesAnUpdateAndTerminates() {
    assertThat(
            sampled(
                returning(
                    () -> {
                      ExecutorService pool = Executors.newFixedThreadPool(2);
                      pool.execute(() -> plain++);
                      pool.execute(() -> plain++);
                      pool.shutdown();
                      return pool.awaitTermination(5, TimeUnit.SECONDS) + "" + plain;
                    })))
        .containsExactly("true1", "true2");
  }

  @Test
  void shutdownNowInterruptsATask() {
    assertThat(
            sampled(
                returning(
                    () -> {
                      ExecutorService pool = Executors.newCachedThreadPool();
                      Future<Boolean> task =
                          pool.submit(() -> new CountDownLatch(1).await(2, TimeUnit.HOURS));
                      pool.shutdownNow();
                      return pool.awaitTermination(5, TimeUnit.SECONDS) && task.isDone();
                    })))
        .containsExactly("true");
  }

  @Test
  void aScheduledTaskRunsOnceItsDelayHasPassed() {
    assertThat(
            sampled(
                returning(
                    () ->
                        Executors.newScheduledThreadPool(1)
                            .schedule(() -> 1, 10, TimeUnit.MILLISECONDS)
                            .get())))
        .containsExactly("1");
  }

  @Test
  void completableFuturesPublishThroughTheCommonPool() {
    assertThat(
            outcomes(
                returning(
                    () ->
                        CompletableFuture.runAsync(() -> plain = 1)
                            .thenApply(unused -> plain + 1)
                            .join())))
        .containsExactly("2");
    assertThat(outcomes(returning(() -> ForkJoinPool.commonPool().submit(() -> 3).get())))
        .containsExactly("3");
  }

  @Test
  void aFutureTimesOut() {
    assertThat(
            sampled(
                returning(
                    () ->
                        new CompletableFuture<Integer>()
                            .completeOnTimeout(1, 2, TimeUnit.SECONDS)
                            .get())))
        .containsExactly("1");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void virtualThreadsRaceAndTheirExecutorEnds() throws Exception {
    Method factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
    assertThat(
            sampled(
                returning(
                    () -> {
                      ExecutorService pool = (ExecutorService) factory.invoke(null);
                      pool.submit(() -> plain++);
                      pool.submit(() -> plain++);
                      pool.shutdown();
                      return pool.awaitTermination(5, TimeUnit.SECONDS) + "" + plain;
                    })))
        .containsExactly("true1", "true2");
  }

  @Test
  void noFutureHidesAFailedAssertion() {
    Runnable fails =
        () -> {
          throw new AssertionError("unseen");
        };
    assertThat(violations(() -> Executors.newFixedThreadPool(1).submit(fails)))
        .containsExactly(EXCEPTION);
    assertThat(violations(() -> CompletableFuture.runAsync(fails))).containsExactly(EXCEPTION);
    assertThat(violations(() -> ForkJoinPool.commonPool().submit(fails)))
        .containsExactly(EXCEPTION);
  }

  @Test
  void anExceptionKnowsItsFrames() {
    assertThat(outcomes(returning(() -> made().getStackTrace()[0].getMethodName())))
        .containsExactly("made");
  }

  private static Exception made() {
    return new Exception();
  }

  private static Iterable<String> sampled(Runnable actor) {
    Exploration result =
        Explorer.explore(Explored.scenario(actor), Explored.OPTIONS.withSamplesOnly(200));
    assertThat(result.judgement().result())
        .as("%s %s", result.limits(), result.violations())
        .isEqualTo(Judgement.Result.PASSED_IN_PART);
    return result.outcomes().stream().map(OutcomeCount::id).toList();
  }
}
