package dev.jumpq.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;

/** Tests as users write them, many of which must fail. {@link ExploreTestTest} runs them. */
@EnabledIf(Launched.CONDITION)
@SuppressWarnings("FutureReturnValueIgnored")
class Examples {
  private static int shared;
  private static ExecutorService running;

  private final AtomicInteger atomic = new AtomicInteger();
  private int count;
  private boolean ready;
  private String name;

  @BeforeAll
  static void startAWorker() throws Exception {
    running = Executors.newSingleThreadExecutor();
    running.submit(() -> {}).get();
  }

  @AfterAll
  static void nothingRealHasChanged() {
    running.shutdown();
    assertEquals(0, shared);
  }

  @BeforeEach
  void name(TestInfo info) {
    name = info.getDisplayName();
  }

  private static void both(Runnable body) throws InterruptedException {
    Thread other = new Thread(body, "other");
    other.start();
    body.run();
    other.join();
  }

  @ExploreTest(exhaustive = true)
  void atomicIncrements() throws Exception {
    both(() -> System.out.println(atomic.incrementAndGet()));
    assertThat(atomic).hasValue(2);
    assertEquals("atomicIncrements()", name);
  }

  @ExploreTest(exhaustive = true)
  void ownCopyOfAStatic() {
    assertEquals(1, ++shared);
  }

  @ExploreTest
  void lostUpdate() throws Exception {
    both(() -> shared++);
    assertThat(shared).as("increments").isEqualTo(2);
  }

  @ExploreTest
  void staleRead() {
    new Thread(
            () -> {
              count = 1;
              ready = true;
            })
        .start();
    assertNotEquals(0, ready ? count : -1);
  }

  /** The search stops at its violation long before it has ruled out a stronger model. */
  @ExploreTest
  void staleReadInALongSearch() throws Exception {
    both(() -> IntStream.range(0, 5).forEach(atomic::addAndGet));
    staleRead();
  }

  @ExploreTest
  void lostUpdateInAPool() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.execute(() -> count++);
    pool.execute(() -> count++);
    pool.shutdown();
    pool.awaitTermination(5, TimeUnit.SECONDS);
    assertEquals(2, count);
  }

  @ExploreTest
  void failsAfterAGuardHasRunOut() throws Exception {
    assertEquals(true, new CountDownLatch(1).await(5, TimeUnit.SECONDS));
  }

  @ExploreTest
  void assertsInAFuture() {
    CompletableFuture.runAsync(() -> assertFalse(ready));
    ready = true;
  }

  @ExploreTest
  void assertsInALibrary() {
    new ForgivingExecutor().execute(() -> assertEquals(1, count));
  }

  @ExploreTest(exhaustive = true)
  void expectsAnAssertionToFail() {
    assertThrows(AssertionError.class, () -> assertEquals(1, count));
    new ForgivingExecutor().execute(this::divide);
  }

  @ExploreTest
  void throwsInATask() throws Exception {
    Executors.newSingleThreadExecutor().submit(this::divide).get();
  }

  private int divide() {
    return 1 / count;
  }

  @ExploreTest
  void deadlocks() throws Exception {
    Object first = new Object();
    Object second = new Object();
    Thread other = new Thread(() -> lock(second, first), "other");
    other.start();
    lock(first, second);
  }

  private void lock(Object outer, Object inner) {
    synchronized (outer) {
      synchronized (inner) {
        count++;
      }
    }
  }

  @ExploreTest(steps = 50_000)
  void sampled() throws Exception {
    both(this::incrementOften);
    assertEquals(40, atomic.get());
  }

  @ExploreTest(steps = 50_000, exhaustive = true)
  void tooLargeToExhaust() throws Exception {
    sampled();
  }

  @ExploreTest(steps = Long.MAX_VALUE)
  @Timeout(value = 200, unit = TimeUnit.MILLISECONDS)
  void outOfTime() throws Exception {
    // Each order leaves another number, so no two executions can be merged.
    both(
        () -> {
          for (int round = 0; round < 20; round++) {
            atomic.addAndGet(atomic.get() + round);
          }
        });
  }

  private void incrementOften() {
    for (int round = 0; round < 20; round++) {
      atomic.incrementAndGet();
    }
  }

  @ExploreTest
  void readsAFile() {
    assertFalse(new File("absent").exists());
  }

  @ExploreTest
  void spinsOnAPlainField() {
    new Thread(() -> ready = true).start();
    while (!ready) {}
  }

  @ExploreTest
  void usesARunningWorker() {
    running.execute(() -> assertEquals(1, 2));
  }

  @ExploreTest
  void assumes() {
    assumeTrue(ready);
  }

  @Nested
  class WithAThreadInTheFixture {
    private Thread other;

    @BeforeEach
    void start() {
      other = new Thread(() -> count++);
      other.start();
    }

    @ExploreTest
    void failsAfterwards() {
      count++;
    }

    @ExploreTest(exhaustive = true)
    void passesAfterwards() throws Exception {
      other.join();
      count++;
    }

    @AfterEach
    void check() throws Exception {
      other.join();
      assertEquals(2, count);
    }
  }
}
