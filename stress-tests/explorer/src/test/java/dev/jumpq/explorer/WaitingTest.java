package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.doing;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.violations;
import static dev.jumpq.explorer.model.Violation.ViolationType.EXCEPTION;
import static dev.jumpq.explorer.model.Violation.ViolationType.HANG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import org.junit.jupiter.api.Test;

/** Monitors, parking, lost wake-ups and hangs. */
class WaitingTest {
  private final Object first = new Object();
  private final Object second = new Object();
  private final AtomicInteger flag = new AtomicInteger();
  private volatile Thread sleeper;
  private int count;

  private int incrementLocked() {
    synchronized (first) {
      return ++count;
    }
  }

  @Test
  void monitorExcludesAndPublishes() {
    assertThat(outcomes(returning(this::incrementLocked), returning(this::incrementLocked)))
        .containsExactly("1, 2", "2, 1");
    assertThat(outcomes(returning(this::incrementLocked), returning(() -> ++count)))
        .contains("1, 1");
  }

  @Test
  void reentrantLockDoesTheSame() {
    ReentrantLock lock = new ReentrantLock();
    Runnable increment =
        returning(
            () -> {
              lock.lock();
              try {
                return ++count;
              } finally {
                lock.unlock();
              }
            });
    Exploration exploration = Explored.of(increment, increment);
    assertThat(exploration.violations()).isEmpty();
    assertThat(exploration.outcomes()).extracting(OutcomeCount::id).containsExactly("1, 2", "2, 1");
  }

  private Runnable locking(Object outer, Object inner) {
    return () -> {
      synchronized (outer) {
        synchronized (inner) {
          count++;
        }
      }
    };
  }

  @Test
  void oppositeLockOrdersHang() {
    assertThat(violations(locking(first, second), locking(second, first))).containsExactly(HANG);
    assertThat(violations(locking(first, second), locking(first, second))).isEmpty();
  }

  private void announce() {
    synchronized (first) {
      count = 1;
      first.notifyAll();
    }
  }

  @Test
  void waitMustTestItsConditionUnderTheMonitor() {
    Runnable careful =
        doing(
            () -> {
              synchronized (first) {
                while (count == 0) {
                  first.wait();
                }
              }
            });
    Runnable careless =
        doing(
            () -> {
              while (count == 0) {
                synchronized (first) {
                  first.wait();
                }
              }
            });
    assertThat(violations(careful, this::announce)).isEmpty();
    assertThat(violations(careless, this::announce)).containsExactly(HANG);
  }

  private void sleepUntilFlag() {
    sleeper = Thread.currentThread();
    while (flag.get() == 0) {
      LockSupport.park();
    }
  }

  private Runnable waking(Runnable setFlag) {
    return () -> {
      setFlag.run();
      LockSupport.unpark(sleeper);
    };
  }

  @Test
  void releaseStoreInAHandshakeLosesTheWakeUp() {
    assertThat(violations(this::sleepUntilFlag, waking(() -> flag.set(1)))).isEmpty();
    Violation lost =
        Explored.of(this::sleepUntilFlag, waking(() -> flag.setRelease(1))).violations().get(0);
    assertThat(lost.kind()).isEqualTo(HANG);
    assertThat(lost.summary()).contains("actor0 blocks for ever", "WaitingTest.java");
    assertThat(lost.steps())
        .anyMatch(Step::stale)
        .last()
        .extracting(Step::kind)
        .isEqualTo(Step.StepType.STUCK);
  }

  @Test
  void parkMayReturnForNoReason() {
    Runnable parksOnce =
        returning(
            () -> {
              sleeper = Thread.currentThread();
              if (flag.get() == 0) {
                LockSupport.park();
              }
              return flag.get();
            });
    Scenario scenario = Explored.scenario(parksOnce, waking(() -> flag.set(1)));
    assertThat(outcomes(Explorer.explore(scenario, Explored.OPTIONS))).containsExactly("0", "1");
  }

  @Test
  void timeMayRunOut() {
    Runnable patient =
        returning(
            () -> {
              long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(999);
              while (flag.get() == 0) {
                if (System.nanoTime() - deadline > 0) {
                  return "late";
                }
              }
              return "set";
            });
    assertThat(outcomes(patient, () -> flag.set(1))).containsExactly("late", "set");
  }

  @Test
  void spinThatNobodyEndsIsAHang() {
    Runnable awaitTwo =
        () -> {
          for (int spins = 0; flag.get() != 2; spins++) {
            if (spins > 100) {
              Thread.onSpinWait();
            }
          }
        };
    assertThat(violations(awaitTwo, () -> flag.set(1))).containsExactly(HANG);
    assertThat(violations(awaitTwo, () -> flag.set(2))).isEmpty();
  }

  private int flagNow() {
    return flag.get();
  }

  @Test
  void veryLongCountedLoopShowsBothEndsAndSaysThatItSkipped() {
    Runnable persistent =
        returning(
            () -> {
              for (int tries = 0; tries < 1_000_000; tries++) {
                if (flagNow() == 1) {
                  return "set";
                }
              }
              return "gave up";
            });
    Exploration exploration = Explored.of(persistent, () -> flag.set(1));
    assertThat(exploration.outcomes())
        .extracting(OutcomeCount::id)
        .containsExactly("gave up", "set");
    assertThat(exploration.coverage()).isEqualTo(Exploration.Coverage.BOUNDED);
  }

  @Test
  void retryLoopLosesNoUpdate() {
    Runnable increment = returning(() -> flag.updateAndGet(value -> value + 1));
    assertThat(outcomes(increment, increment, increment))
        .hasSize(6)
        .allMatch(id -> id.contains("3"));
  }

  @Test
  void retryLoopThatAllocatesAndReadsPlainlyIsBounded() {
    AtomicReference<Object[]> top = new AtomicReference<>();
    Runnable push =
        () -> {
          for (Object[] seen = top.getPlain();
              top.compareAndExchangeRelease(seen, new Object[] {seen}) != seen; ) {
            seen = top.getPlain();
          }
        };
    Exploration exploration = Explored.of(push, push);
    assertThat(exploration.coverage()).isEqualTo(Exploration.Coverage.BOUNDED);
    assertThat(exploration.violations()).isEmpty();
  }

  @Test
  void exceptionInOneInterleavingIsAViolation() {
    assertThat(violations(() -> flag.set(1), () -> count = 1 / (flag.get() - 1)))
        .containsExactly(EXCEPTION);
  }

  @Test
  void waitLoopAbsorbsAnyNumberOfSpuriousWakeUps() {
    Runnable waiter =
        returning(
            () -> {
              synchronized (first) {
                while (count == 0) {
                  first.wait();
                }
                return count;
              }
            });

    assertThat(outcomes(waiter, waiter, this::announce)).containsExactly("1, 1");
  }

  @Test
  void waiterThatIsInterruptedAndNotifiedMayReturnOrThrow() {
    Runnable waiter =
        returning(
            () -> {
              synchronized (first) {
                sleeper = Thread.currentThread();
                try {
                  while (count == 0) {
                    first.wait();
                  }
                  return Thread.interrupted() ? "returned" : "never waited";
                } catch (InterruptedException e) {
                  return "threw";
                }
              }
            });
    Runnable both =
        () -> {
          synchronized (first) {
            if (sleeper != null) {
              sleeper.interrupt();
            }
            announce();
          }
        };

    assertThat(outcomes(waiter, both)).containsExactly("never waited", "returned", "threw");
  }

  private Runnable unparkingOnceAsleep(Runnable setFlag) {
    return () -> {
      while (sleeper == null) {}
      waking(setFlag).run();
    };
  }

  @Test
  void unparkOrdersOnlyVolatileAccesses() {
    Runnable opaqueSleeper =
        () -> {
          sleeper = Thread.currentThread();
          while (flag.getOpaque() == 0) {
            LockSupport.park();
          }
        };

    assertThat(violations(opaqueSleeper, unparkingOnceAsleep(() -> flag.setOpaque(1))))
        .containsExactly(HANG);
    assertThat(outcomes(this::sleepUntilFlag, unparkingOnceAsleep(() -> flag.set(1))))
        .containsExactly("completed");
  }

  @Test
  void blockerIsSeenByWhoeverAsks() {
    Runnable blocked =
        () -> {
          sleeper = Thread.currentThread();
          while (flag.get() == 0) {
            LockSupport.park(first);
          }
        };
    Runnable watcher =
        unparkingOnceAsleep(
            () -> {
              while (LockSupport.getBlocker(sleeper) == null) {}
              flag.set(1);
            });

    assertThat(Explored.seen(blocked, watcher)).containsExactly("completed");
  }

  @Test
  void raisedExceptionsAreDistinctObjects() {
    int[] empty = {};
    Runnable failingTwice =
        returning(
            () -> {
              try (AutoCloseable closing = () -> empty[1] = 0) {
                return empty[1];
              } catch (ArrayIndexOutOfBoundsException e) {
                return e.getSuppressed().length;
              }
            });

    assertThat(outcomes(failingTwice, failingTwice)).containsExactly("1, 1");
  }

  @Test
  void stampedLockFencesLeaveNothingOut() {
    StampedLock lock = new StampedLock();
    Runnable increment =
        returning(
            () -> {
              long stamp = lock.tryWriteLock();
              if (stamp == 0) {
                return 0;
              }
              int value = ++count;
              lock.unlockWrite(stamp);
              return value;
            });

    assertThat(outcomes(increment, increment)).containsExactly("0, 1", "1, 0", "1, 2", "2, 1");
  }
}
