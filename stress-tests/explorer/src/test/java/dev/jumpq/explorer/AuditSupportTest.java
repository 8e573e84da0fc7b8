package dev.jumpq.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an audit of orderings asks of the explorer, beyond violations. */
class AuditSupportTest {
  private static final Options OPTIONS = Options.defaults().withBudget(Duration.ofMinutes(1));

  /** Each thread loads one variable and then stores the other. */
  @ParameterizedTest
  @CsvSource({
    "none, none, true",
    "acquire, none, true",
    "none, release, true",
    "acquire, acquire, false",
    "release, release, false",
    "release, acquire, false",
    "fence, fence, false",
    "storeStore, release, true"
  })
  void loadBufferingNeedsOneUnorderedLoadAndStore(String first, String second, boolean possible) {
    AtomicInteger x = new AtomicInteger();
    AtomicInteger y = new AtomicInteger();
    Scenario scenario =
        Scenario.named("LB")
            .withActor("a", loadThenStore(first, x, y))
            .withActor("b", loadThenStore(second, y, x));

    Exploration found = Explorer.explore(scenario, OPTIONS);

    assertThat(found.hasLimit(Limit.Cause.LOAD_BUFFERING)).isEqualTo(possible);
    assertThat(found.coverage()).isEqualTo(possible ? Coverage.BOUNDED : Coverage.EXHAUSTIVE);
  }

  private static Runnable loadThenStore(String order, AtomicInteger from, AtomicInteger to) {
    boolean acquire = order.equals("acquire");
    boolean release = order.equals("release");
    boolean fence = order.equals("fence");
    boolean storeStore = order.equals("storeStore");
    return () -> {
      int unused = acquire ? from.getAcquire() : from.getOpaque();
      if (fence) {
        VarHandle.releaseFence();
      } else if (storeStore) {
        VarHandle.storeStoreFence();
      }
      if (release) {
        to.setRelease(1);
      } else {
        to.setOpaque(1);
      }
    };
  }

  @Test
  void coverageListsWhatRanAndNothingElse() {
    AtomicInteger flag = new AtomicInteger();
    Scenario scenario =
        Scenario.named("branches")
            .withActor("writer", () -> flag.set(1))
            .withActor("reader", () -> flag.set(flag.get() == 2 ? never() : sometimes()));
    List<Frame> ran = new ArrayList<>();

    Explorer.explore(scenario, OPTIONS.withCoverage(ran::add));

    assertThat(ran).doesNotHaveDuplicates();
    assertThat(ran).extracting(Frame::method).contains("sometimes").doesNotContain("never");
  }

  private static int never() {
    return 2;
  }

  private static int sometimes() {
    return 3;
  }

  @Test
  void anActorCanConstructByReflection() throws NoSuchMethodException {
    Constructor<AtomicInteger> constructor = AtomicInteger.class.getConstructor(int.class);
    Runnable actor =
        () -> {
          Calls.begin("new");
          try {
            Calls.end(constructor.newInstance(7).get());
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        };

    Exploration found = Explorer.explore(Scenario.named("new").withActor("a", actor), OPTIONS);

    assertThat(found.outcomes()).extracting(OutcomeCount::id).containsExactly("7");
  }
}
