package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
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
        .containsExactly(Limit.Kind.PLAIN_SPIN);
    assertThat(Explored.of(() -> atomic.setOpaque(1), opaqueSpin).limits()).isEmpty();
  }

  @Test
  void fencesThatJavaDefinesMoreWeaklyAreFlagged() {
    assertThat(Explored.of(VarHandle::storeStoreFence, VarHandle::loadLoadFence).limits())
        .extracting(Limit::kind)
        .containsExactlyInAnyOrder(Limit.Kind.PARTIAL_FENCE, Limit.Kind.PARTIAL_FENCE);
  }

  @Test
  void weakCompareAndSetMayFailForNoReason() {
    assertThat(outcomes(returning(() -> atomic.weakCompareAndSetPlain(0, 1))))
        .containsExactly("false", "true");
    assertThat(outcomes(returning(() -> atomic.compareAndSet(0, 1)))).containsExactly("true");
  }
}
