package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.OPTIONS;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.scenario;
import static dev.jumpq.explorer.model.MemoryModel.JAVA;
import static dev.jumpq.explorer.model.MemoryModel.SEQUENTIAL;
import static dev.jumpq.explorer.model.MemoryModel.TSO;
import static dev.jumpq.explorer.model.MemoryModel.WEAK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** Each fault occurs in the model that it is labelled with and in all weaker ones, and no other. */
class MemoryModelTest {
  private static final AtomicIntegerFieldUpdater<Box> FLAG =
      AtomicIntegerFieldUpdater.newUpdater(Box.class, "flag");

  static final class Box {
    int first;
    int second;
    volatile int flag;
    Box next;
    Box other;
    volatile Thread sleeper;
  }

  private final Box shared = new Box();

  private static Scenario forbidding(String results, Runnable... actors) {
    return scenario(actors)
        .withJudge(
            history ->
                Optional.of(history.calls().stream().map(call -> call.result()).toList().toString())
                    .filter(results::equals));
  }

  private static void assertStrongest(MemoryModel expected, Scenario scenario) {
    for (MemoryModel model : MemoryModel.values()) {
      Exploration found =
          Explorer.explore(scenario, OPTIONS.withModel(model).withSearchesStrongerModels(true));
      assertThat(found.violations())
          .as("under %s", model)
          .extracting(Violation::reach)
          .isEqualTo(
              model.isStrongerThan(expected)
                  ? List.of()
                  : List.of(new Violation.Reach(expected, expected)));
      assertThat(found.notes().contains(model.caveat())).isEqualTo(model != JAVA);
    }
  }

  private static Box filled() {
    Box box = new Box();
    box.first = 9;
    return box;
  }

  @Test
  void lostUpdateOccursAnywhere() {
    assertStrongest(
        SEQUENTIAL,
        forbidding("[0, 0]", returning(() -> shared.first++), returning(() -> shared.first++)));
  }

  @Test
  void readThatOvertakesAWriteNeedsStoreBuffers() {
    Runnable left =
        returning(
            () -> {
              shared.first = 1;
              return shared.second;
            });
    Runnable right =
        returning(
            () -> {
              shared.second = 1;
              return shared.first;
            });
    assertStrongest(TSO, forbidding("[0, 0]", left, right));
  }

  @Test
  void objectThatIsPublishedWithNoFenceNeedsWeakHardware() {
    assertStrongest(WEAK, forbidding("[0]", () -> shared.next = filled(), readerOfNext()));
  }

  private Runnable readerOfNext() {
    return returning(
        () -> {
          Box box = shared.next;
          return box == null ? -1 : box.first;
        });
  }

  private void publishOther() {
    Box box = filled();
    VarHandle.releaseFence();
    shared.other = box;
  }

  @Test
  void addressDependencyHoldsThroughAThreadThatPassesTheReferenceOn() {
    assertStrongest(
        JAVA,
        forbidding("[0]", this::publishOther, () -> shared.next = shared.other, readerOfNext()));
  }

  @Test
  void addressDependencyHoldsAlongAChain() {
    Runnable writer =
        () -> {
          Box outer = new Box();
          shared.other = outer;
          outer.next = filled();
          VarHandle.releaseFence();
          shared.next = outer;
        };
    Runnable reader =
        returning(
            () -> {
              Box outer = shared.next;
              Box inner = outer == null ? null : outer.next;
              return inner == null ? -1 : inner.first;
            });
    assertStrongest(JAVA, forbidding("[0]", writer, reader));
  }

  @Test
  void comparingAReferenceOrdersNoReadThroughAnotherCopyOfIt() {
    Runnable writer =
        () -> {
          Box box = new Box();
          shared.other = box;
          box.first = 9;
          VarHandle.releaseFence();
          shared.next = box;
        };
    Runnable reader =
        returning(
            () -> {
              Box early = shared.other;
              return early != null && shared.next == early ? early.first : -1;
            });
    assertStrongest(WEAK, forbidding("[0]", writer, reader));
  }

  @Test
  void fieldUpdatersWeakCasOrdersOnHotSpot() {
    Runnable writer =
        () -> {
          shared.first = 1;
          FLAG.weakCompareAndSet(shared, 0, 1);
        };
    assertStrongest(
        JAVA, forbidding("[0]", writer, returning(() -> shared.flag == 1 ? shared.first : -1)));
  }

  @Test
  void weakCasFailsForNoReasonOnlyOnWeakHardware() {
    AtomicInteger cell = new AtomicInteger();
    assertStrongest(
        WEAK, forbidding("[false]", returning(() -> cell.weakCompareAndSetPlain(0, 1))));
    assertStrongest(
        JAVA, forbidding("[false]", returning(() -> FLAG.weakCompareAndSet(shared, 0, 1))));
  }

  @Test
  void unparkPublishesOnHotSpot() {
    AtomicInteger done = new AtomicInteger();
    Runnable sleeper =
        () -> {
          shared.sleeper = Thread.currentThread();
          while (done.getOpaque() == 0) {
            LockSupport.park();
          }
        };
    Runnable waker =
        () -> {
          while (shared.sleeper == null) {
            Thread.onSpinWait();
          }
          done.setOpaque(1);
          LockSupport.unpark(shared.sleeper);
        };
    assertStrongest(JAVA, scenario(sleeper, waker));
  }

  @Test
  void jdkMayRelyOnAddressDependenciesUnlessItIsTheSubject() {
    List<Box> list = new ArrayList<>(List.of(new Box()));
    Runnable writer =
        () -> {
          Box box = filled();
          box.second = 1;
          VarHandle.releaseFence();
          list.set(0, box);
        };
    Runnable reader =
        returning(
            () -> {
              Box box = list.get(0);
              return box.first - box.second;
            });
    Scenario scenario = forbidding("[-1]", writer, reader);
    assertThat(Explorer.explore(scenario, OPTIONS).violations()).isEmpty();
    assertThat(Explorer.explore(scenario, OPTIONS.withTrustsJdk(false)).violations()).hasSize(1);
  }

  private Scenario buffering(IntUnaryOperator left, IntUnaryOperator right) {
    Runnable one =
        returning(
            () -> {
              int seen = shared.first;
              shared.second = left.applyAsInt(seen);
              return seen;
            });
    Runnable other =
        returning(
            () -> {
              int seen = shared.second;
              shared.first = right.applyAsInt(seen);
              return seen;
            });
    return forbidding("[1, 1]", one, other);
  }

  @Test
  void writeOvertakesAReadThatItDoesNotDependOn() {
    assertStrongest(WEAK, buffering(seen -> 1, seen -> 1));
    assertStrongest(WEAK, buffering(seen -> seen, seen -> 1));
  }

  @Test
  void readMaySeeTheNullThatItLeadsTo() {
    shared.next = new Box();
    Runnable reader =
        returning(
            () -> {
              Box seen = shared.next;
              shared.first = 1;
              return seen == null;
            });
    Runnable clearer = () -> shared.next = shared.first == 1 ? null : shared;
    assertStrongest(WEAK, forbidding("[true]", reader, clearer));
  }

  @Test
  void onlyACompilerRemovesADependencyOnValuesThatNeverOccur() {
    assertStrongest(JAVA, buffering(seen -> seen, seen -> seen < 2 ? 1 : 0));
  }

  @Test
  void noValueComesFromThinAir() {
    // The third thread makes 1 a value to predict, but 1 can reach the others only after its mark.
    Runnable seeder =
        returning(
            () -> {
              int mark = shared.flag;
              if (mark == 0) {
                shared.first = 1;
              }
              return mark;
            });
    Runnable forth = returning(() -> shared.second = shared.first);
    Runnable back = returning(() -> shared.first = shared.second);
    Scenario scenario = forbidding("[1, 1, 1]", forth, back, seeder, () -> shared.flag = 1);
    assertThat(Explorer.explore(scenario, OPTIONS).violations()).isEmpty();
  }

  @Test
  void consumerIndexOfARingNeedsItsRelease() {
    for (boolean releases : List.of(false, true)) {
      AtomicInteger head = new AtomicInteger();
      Object[] slots = {"old"};
      Runnable consumer =
          returning(
              () -> {
                Object element = slots[0];
                if (releases) {
                  head.setRelease(1);
                } else {
                  head.setOpaque(1);
                }
                return element instanceof Box;
              });
      Runnable producer =
          () -> {
            if (head.getAcquire() == 1) {
              slots[0] = new Box();
            }
          };
      List<Violation> found =
          Explorer.explore(forbidding("[true]", consumer, producer), OPTIONS).violations();
      assertThat(found).hasSize(releases ? 0 : 1);
      for (Violation violation : found) {
        List<Step> steps = violation.steps();
        assertThat(steps).anyMatch(step -> step.readsFrom() > steps.indexOf(step));
      }
    }
  }

  @Test
  void skipListNeitherHangsNorThrows() {
    ConcurrentSkipListSet<Integer> set = new ConcurrentSkipListSet<>();
    Runnable writer =
        () -> {
          set.add(1);
          set.add(2);
          set.remove(1);
        };
    Runnable walker = () -> set.descendingIterator().forEachRemaining(element -> {});
    Exploration found = Explorer.explore(scenario(writer, walker), OPTIONS.withMostSteps(300_000));
    assertThat(found.violations()).isEmpty();
    assertThat(found.hasLimit(Limit.Cause.PLAIN_SPIN)).isFalse();
    assertThat(found.executions()).isGreaterThan(10);
  }

  @Test
  void searchThatStopsEarlyStillFindsTheStrongestModel() {
    Runnable writer =
        () -> {
          shared.first = 1;
          shared.second = 1;
          shared.first = 0;
        };
    Scenario scenario = forbidding("[1]", writer, returning(() -> shared.second - shared.first));
    for (int seed = 0; seed < 20; seed++) {
      Options options =
          OPTIONS.withSeed(seed).withSamplesOnly(500).withStopAtFirstViolation(true).withWorkers(1);
      Exploration found = Explorer.explore(scenario, options.withSearchesStrongerModels(true));
      assertThat(found.violations().get(0).reach().model()).isEqualTo(SEQUENTIAL);
    }
  }
}
