package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.limits;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.seen;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** What constructors and class initialisers do on the real JVM. */
public class SetUpTest {
  @Outcome(expect = Expect.ACCEPTABLE)
  public static class AnyOutcome {}

  private static Exploration explore(Class<?> test) {
    return Explorer.explore(test, Explored.OPTIONS);
  }

  @JCStressTest
  @JCStressMeta(AnyOutcome.class)
  @State
  public static class Leases {
    final long made = System.currentTimeMillis();
    final long brief = made + 1;
    final long daily = made + TimeUnit.DAYS.toMillis(1);

    @Actor
    public void check(ZZZ_Result result) {
      long now = System.currentTimeMillis();
      result.r1 = now < made;
      result.r2 = now > brief;
      result.r3 = now > daily;
    }
  }

  @Test
  void constructorSharesTheActorsClock() {
    assertThat(outcomes(explore(Leases.class)))
        .containsExactly("false, false, false", "false, true, false");
  }

  @JCStressTest
  @JCStressMeta(AnyOutcome.class)
  @State
  public static class RandomCell {
    final int[] cells = {0, 1, 2, 3};
    final int chosen = ThreadLocalRandom.current().nextInt(4);

    @Actor
    public void read(I_Result result) {
      result.r1 = cells[chosen];
    }
  }

  @Test
  void constructorsRandomNumberFollowsTheSeed() {
    LongFunction<List<String>> withSeed =
        seed -> seen(Explorer.explore(RandomCell.class, Explored.OPTIONS.withSeed(seed)));
    List<List<String>> first = LongStream.range(0, 8).mapToObj(withSeed).toList();

    assertThat(limits(explore(RandomCell.class))).containsExactly(Limit.Cause.HIDDEN_CHOICE);
    assertThat(LongStream.range(0, 8).mapToObj(withSeed)).isEqualTo(first);
    assertThat(Set.copyOf(first)).hasSizeGreaterThan(1);
  }

  @JCStressTest
  @JCStressMeta(AnyOutcome.class)
  @State
  public static class RareBranch {
    final boolean rare = new Random().nextInt(1 << 30) == 0;

    @Actor
    public void read(Z_Result result) {
      result.r1 = rare;
    }
  }

  @JCStressTest
  @JCStressMeta(AnyOutcome.class)
  @State
  public static class Numbered {
    static final AtomicInteger MADE = new AtomicInteger();
    final int number = MADE.getAndIncrement();

    @Actor
    public void read(Z_Result result) {
      result.r1 = number % 1_000 == 999;
    }
  }

  @Test
  void stateThatMayDifferFromTheNextIsNotExploredExhaustively() {
    assertThat(limits(explore(RareBranch.class))).contains(Limit.Cause.HIDDEN_CHOICE);
    assertThat(limits(explore(Numbered.class))).contains(Limit.Cause.HIDDEN_CHOICE);
  }

  @JCStressTest
  @JCStressMeta(AnyOutcome.class)
  @State
  public static class Polled {
    static volatile boolean finished;
    volatile boolean asked;
    volatile boolean answered;

    public Polled() {
      Thread poller = new Thread(this::poll, "poller");
      poller.setDaemon(true);
      poller.start();
    }

    private void poll() {
      while (!finished) {
        answered = asked;
        LockSupport.parkNanos(1_000_000);
      }
    }

    @Actor
    public void ask(Z_Result result) {
      asked = true;
      while (!answered) {}
    }
  }

  @Test
  void workForAThreadThatTheConstructorStartedIsInconclusive() {
    Exploration exploration = explore(Polled.class);
    Polled.finished = true;

    assertThat(exploration.violations()).isEmpty();
    assertThat(exploration.coverage()).isEqualTo(Exploration.Coverage.UNSUPPORTED);
    assertThat(exploration.limits().get(0).text()).contains("poller");
  }

  @Test
  void wakingAnyRunningThreadIsInconclusive() {
    Thread running = Thread.currentThread();

    assertThat(limits(() -> LockSupport.unpark(running))).contains(Limit.Cause.UNSUPPORTED);
  }

  private static int initializations;

  private static final class Lazy {
    static {
      initializations++;
    }

    static void touch() {}
  }

  @Test
  void initialiserThatRunsInMidSearchHasRunBeforeTheActors() {
    Exploration exploration =
        Explored.of(
            returning(
                () -> {
                  int before = initializations;
                  Lazy.touch();
                  return before + " " + initializations;
                }));

    assertThat(seen(exploration)).containsExactly("1 1");
    assertThat(limits(exploration)).containsExactly(Limit.Cause.SET_UP);
  }
}
