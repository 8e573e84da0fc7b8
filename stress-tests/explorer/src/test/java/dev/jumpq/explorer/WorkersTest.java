package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.OPTIONS;
import static dev.jumpq.explorer.Explored.doing;
import static dev.jumpq.explorer.Explored.returning;
import static dev.jumpq.explorer.Explored.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Violation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Workers interpret at once, and name what they meet in shared tables. Each scenario here fills
 * some of those tables throughout its search. {@code -Dworkers.rounds=N} repeats each comparison.
 */
class WorkersTest {
  private record Link(int number, @Nullable Link next) {}

  private static Scenario ofThree(IntFunction<Runnable> actor) {
    return scenario(IntStream.rangeClosed(1, 3).mapToObj(actor).toArray(Runnable[]::new));
  }

  @Test
  void stringsAndBoxes() {
    AtomicReference<String> text = new AtomicReference<>("");
    AtomicReference<Long> box = new AtomicReference<>(1_000L);
    assertSameForAnyWorkers(
        ofThree(
                number ->
                    () -> {
                      String old = text.getAndSet(Integer.toString(number));
                      text.getAndSet(new StringBuilder(old).reverse() + "" + number);
                      box.getAndSet(1_000L * old.length() + number);
                    })
            .withArbiter(returning(() -> text.get() + " " + box.get())));
  }

  @Test
  void sequences() {
    AtomicInteger turn = new AtomicInteger(1_000);
    Runnable actor =
        returning(
            () ->
                Calls.append(
                    Calls.append(History.Sequence.EMPTY, turn.getAndIncrement() / 3),
                    turn.getAndIncrement() < 1_002 ? null : new Object()));
    Scenario scenario = ofThree(number -> actor);
    assertThat(Explored.outcomes(Explorer.explore(scenario, OPTIONS)))
        .contains("[333, null], [334, new Object], [334, new Object]");
    assertSameForAnyWorkers(scenario);
  }

  @Test
  void objectsWithFinalFields() {
    AtomicReference<@Nullable Link> top = new AtomicReference<>();
    assertSameForAnyWorkers(
        ofThree(
                number ->
                    () -> {
                      for (int push = 0; push < 2; push++) {
                        Link old;
                        do {
                          old = top.get();
                        } while (!top.compareAndSet(old, new Link(number, old)));
                      }
                    })
            .withArbiter(returning(() -> String.valueOf(top.get()))));
  }

  @Test
  void collectionsAndExceptions() {
    ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
    ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
    map.put(0, 0);
    assertSameForAnyWorkers(
        scenario(
            () -> queue.add(1_000),
            returning(queue::remove),
            returning(() -> map.merge(0, queue.size(), Integer::sum))));
  }

  @Test
  void bytesOfMixedWidths() {
    ByteBuffer bytes = ByteBuffer.allocate(32);
    AtomicInteger turn = new AtomicInteger();
    assertSameForAnyWorkers(
        ofThree(
                number ->
                    () -> {
                      bytes.putInt(Integer.BYTES * turn.getAndIncrement(), number);
                      bytes.put(16 + turn.getAndIncrement(), (byte) number);
                      turn.getAndAdd(0);
                    })
            .withArbiter(returning(() -> bytes.getLong(0) + " " + bytes.getLong(16))));
  }

  @Test
  void startedThreadsAndTheClock() {
    AtomicInteger mixed = new AtomicInteger();
    IntFunction<Runnable> parent =
        number ->
            doing(
                () -> {
                  long start = System.nanoTime();
                  Thread child = new Thread(() -> mixed.getAndAdd(number * mixed.get() + 1));
                  child.start();
                  mixed.getAndAdd(number);
                  child.join();
                  mixed.getAndAdd(System.nanoTime() - start < 0 ? 1_000 : 0);
                });
    assertSameForAnyWorkers(
        scenario(parent.apply(2), parent.apply(3)).withArbiter(returning(mixed::get)));
  }

  private static void assertSameForAnyWorkers(Scenario scenario) {
    Options counting = OPTIONS.without(Reduction.MERGED_STATES);
    Exploration alone = Explorer.explore(scenario, counting.withWorkers(1));
    assertThat(alone.coverage())
        .as("%s", alone.limits())
        .isIn(Exploration.Coverage.EXHAUSTIVE, Exploration.Coverage.BOUNDED);
    assertThat(alone.outcomes()).hasSizeGreaterThan(1);
    for (int round = Integer.getInteger("workers.rounds", 1); round > 0; round--) {
      for (int workers : new int[] {2, 4}) {
        assertThat(findings(Explorer.explore(scenario, counting.withWorkers(workers))))
            .as("%d workers", workers)
            .isEqualTo(findings(alone));
      }
    }
  }

  private static List<Object> findings(Exploration search) {
    return List.of(
        search.executions(),
        search.outcomes(),
        search.violations().stream().map(Violation::summary).sorted().toList(),
        search.limits().stream().map(Limit::what).sorted().toList(),
        search.races(),
        search.reached());
  }
}
