package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Races, publication and final fields, which the oracle table lacks. */
class PlainAccessTest {
  private int plain;
  private Box box;
  private Frozen frozen;
  private final AtomicInteger atomic = new AtomicInteger();
  private final AtomicReference<Box> slot = new AtomicReference<>();

  static final class Box {
    int value;

    Box(int value) {
      this.value = value;
    }
  }

  final class Frozen {
    final int value;
    final Box inner;
    Box loose;

    Frozen(boolean leaks) {
      if (leaks) {
        frozen = this;
      }
      value = 1;
      inner = new Box(2);
      loose = new Box(3);
    }
  }

  private static int valueOf(Box seen) {
    return seen == null ? -1 : seen.value;
  }

  @Test
  void plainReadsMayGoBackInTimeAndOpaqueOnesMayNot() {
    assertThat(outcomes(() -> plain = 1, returning(() -> 10 * plain + plain)))
        .containsExactly("0", "1", "10", "11");
    assertThat(
            outcomes(
                () -> atomic.setOpaque(1),
                returning(() -> 10 * atomic.getOpaque() + atomic.getOpaque())))
        .containsExactly("0", "1", "11");
  }

  @Test
  void raceIsAFindingAndNoViolation() {
    Exploration racy = Explored.of(() -> plain = 1, returning(() -> plain));
    assertThat(racy.violations()).isEmpty();
    assertThat(racy.races()).extracting(race -> race.first().field()).containsExactly("plain");
  }

  @Test
  void releaseAndAcquireLeaveNoRace() {
    Exploration ordered =
        Explored.of(
            () -> {
              plain = 1;
              atomic.setRelease(1);
            },
            returning(() -> atomic.getAcquire() == 1 ? plain : -1));
    assertThat(outcomes(ordered)).containsExactly("-1", "1");
    assertThat(ordered.races()).isEmpty();
  }

  @Test
  void unsafePublicationShowsTheDefaultValue() {
    assertThat(outcomes(() -> box = new Box(1), returning(() -> valueOf(box))))
        .containsExactly("-1", "0", "1");
    assertThat(
            outcomes(() -> slot.setOpaque(new Box(1)), returning(() -> valueOf(slot.getAcquire()))))
        .contains("0");
    assertThat(
            outcomes(() -> slot.setRelease(new Box(1)), returning(() -> valueOf(slot.getOpaque()))))
        .contains("0");
    assertThat(
            outcomes(
                () -> slot.setRelease(new Box(1)), returning(() -> valueOf(slot.getAcquire()))))
        .containsExactly("-1", "1");
  }

  @Test
  void finalFieldsShowWhatTheConstructorSawAlongTheirOwnChain() {
    Runnable reader =
        returning(
            () -> {
              Frozen seen = frozen;
              return seen == null
                  ? "none"
                  : seen.value + " " + valueOf(seen.inner) + " " + valueOf(seen.loose);
            });
    assertThat(outcomes(() -> frozen = new Frozen(false), reader))
        .containsExactly("1 2 -1", "1 2 0", "1 2 3", "none");
  }

  @Test
  void finalFieldsPromiseNothingToAThreadThatIsHandedTheirValueByARace() {
    Runnable relay =
        () -> {
          Frozen seen = frozen;
          box = seen == null ? null : seen.inner;
        };
    assertThat(outcomes(() -> frozen = new Frozen(false), relay, returning(() -> valueOf(box))))
        .containsExactly("-1", "0", "2");
  }

  @Test
  void finalFieldsPromiseNothingThroughALeakedThis() {
    Runnable reader =
        returning(
            () -> {
              Frozen seen = frozen;
              return seen == null ? -1 : seen.value;
            });
    assertThat(outcomes(() -> box = new Frozen(true).loose, reader))
        .containsExactly("-1", "0", "1");
  }

  @Test
  void spinOnAPlainReadIsFlaggedAndOneOnAnOpaqueReadIsNot() {
    Runnable plainSpin =
        () -> {
          while (plain == 0) {}
        };
    Runnable opaqueSpin =
        () -> {
          while (atomic.getOpaque() == 0) {}
        };
    assertThat(Explored.of(() -> plain = 1, plainSpin).limits())
        .extracting(Limit::kind)
        .containsExactly(Limit.Cause.PLAIN_SPIN);
    assertThat(Explored.of(() -> atomic.setOpaque(1), opaqueSpin).limits()).isEmpty();
  }

  @Test
  void fencesThatJavaDefinesMoreWeaklyAreFlagged() {
    assertThat(Explored.of(VarHandle::storeStoreFence, VarHandle::loadLoadFence).limits())
        .extracting(Limit::kind)
        .containsExactlyInAnyOrder(Limit.Cause.PARTIAL_FENCE, Limit.Cause.PARTIAL_FENCE);
  }

  @Test
  void weakCompareAndSetMayFailForNoReason() {
    assertThat(outcomes(returning(() -> atomic.weakCompareAndSetPlain(0, 1))))
        .containsExactly("false", "true");
    assertThat(outcomes(returning(() -> atomic.compareAndSet(0, 1)))).containsExactly("true");
  }

  static class Base {
    final int[] cells;

    Base() {
      cells = new int[1];
    }

    Base(int value) {
      this();
      cells[0] = value;
    }
  }

  private Base base;

  final class Leaking extends Base {
    final int own;

    Leaking() {
      own = 1;
      base = this;
    }
  }

  @Test
  void fieldFreezesAtTheEndOfTheConstructorThatSetsIt() {
    Runnable reader =
        returning(
            () -> {
              Base seen = base;
              return seen == null ? -1 : seen.cells[0];
            });

    assertThat(outcomes(() -> base = new Base(1), reader)).containsExactly("-1", "0", "1");
    assertThat(outcomes(() -> plain = new Leaking().own, reader)).containsExactly("-1", "0");
  }

  private Runnable publishingAfterWrites(int writes) {
    return () -> {
      Box fresh = new Box(0);
      for (int done = 0; done < writes; done++) {
        fresh.value = 1 + (done & 1);
      }
      slot.setOpaque(fresh);
    };
  }

  @Test
  void racyReaderSeesAnObjectsPastOrALimit() {
    Runnable racy = returning(() -> valueOf(slot.getOpaque()));

    assertThat(outcomes(publishingAfterWrites(3), racy)).containsExactly("-1", "0", "1", "2");
    assertThat(Explored.limits(publishingAfterWrites(9), racy))
        .containsExactly(Limit.Cause.PRIVATE_WRITES);
  }

  @Test
  void plainReadsDoNotGoBackAcrossAnAcquire() {
    assertThat(outcomes(() -> plain = 1, returning(() -> 10 * plain + atomic.getAcquire() + plain)))
        .containsExactly("0", "1", "11");
  }

  @Test
  void weakCompareAndSetMayFailOnANewObject() {
    assertThat(outcomes(returning(() -> new AtomicInteger().weakCompareAndSetVolatile(0, 1))))
        .containsExactly("false", "true");
  }

  @Test
  void racyLongIsALimitOnlyIfItsHalvesCouldMix() {
    AtomicLong wide = new AtomicLong();

    assertThat(Explored.limits(() -> wide.setPlain(-1), wide::getPlain))
        .containsExactly(Limit.Cause.TEARING);
    assertThat(Explored.limits(() -> wide.setPlain(1), wide::getPlain)).isEmpty();
  }

  @Test
  void volatileReadSynchronizesWithEveryEarlierVolatileWriteInAnyOrderOfActors() {
    int[] seen = new int[2];
    List<Runnable> actors =
        new ArrayList<>(
            List.of(
                () -> {
                  plain = 1;
                  atomic.set(1);
                },
                () -> atomic.set(2),
                () -> {
                  seen[0] = atomic.get();
                  seen[1] = plain;
                }));
    for (int turn = 0; turn < actors.size(); turn++) {
      Collections.rotate(actors, 1);
      Scenario scenario =
          Explored.scenario(actors.toArray(Runnable[]::new))
              .withArbiter(returning(() -> "" + atomic.get() + seen[0] + seen[1]));

      assertThat(outcomes(Explorer.explore(scenario, Explored.OPTIONS)))
          .contains("120", "221")
          .doesNotContain("220");
    }
  }

  private AtomicInteger leaked;

  @Test
  void updateBeforePublicationStaysAtomic() {
    Runnable owner =
        returning(
            () -> {
              AtomicInteger fresh = new AtomicInteger();
              int before = fresh.getAndAdd(1);
              leaked = fresh;
              return before;
            });
    Runnable racer =
        returning(
            () -> {
              AtomicInteger seen = leaked;
              return seen == null ? -1 : seen.getAndAdd(1);
            });

    assertThat(outcomes(owner, racer)).containsExactly("0, -1", "0, 1");
  }
}
