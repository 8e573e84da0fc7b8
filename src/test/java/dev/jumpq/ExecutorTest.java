package dev.jumpq;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The blocking queue under a {@link ThreadPoolExecutor}. */
class ExecutorTest {
  private static ThreadPoolExecutor pool(int threads) {
    return new ThreadPoolExecutor(threads, threads, 0, SECONDS, MpscBlockingQueue.unbounded(4));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void eachAcceptedTaskRunsOrComesBackFromAShutdownUnderLoad(int threads) throws Exception {
    for (int round = 0; round < 40; round++) {
      ThreadPoolExecutor pool = pool(threads);
      AtomicInteger ran = new AtomicInteger();
      Call<Integer> submitter = Call.start(() -> submitUntilRejected(pool, ran));
      while (ran.get() < round) {
        Thread.sleep(1);
      }
      int returned = pool.shutdownNow().size();
      int accepted = submitter.result();
      assertThat(pool.awaitTermination(1, DAYS)).isTrue();
      assertThat(ran.get() + returned).isEqualTo(accepted);
    }
  }

  private static int submitUntilRejected(ThreadPoolExecutor pool, AtomicInteger ran) {
    for (int accepted = 0; ; accepted++) {
      try {
        pool.execute(ran::incrementAndGet);
      } catch (RejectedExecutionException shutDown) {
        return accepted;
      }
    }
  }

  @Test
  void purgeRemovesCancelledTasks() throws Exception {
    ThreadPoolExecutor pool = pool(1);
    CountDownLatch gate = new CountDownLatch(1);
    Future<Boolean> blocker = pool.submit(() -> gate.await(1, DAYS));
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      Future<?> task = pool.submit(() -> {});
      if (i % 3 == 0) {
        kept.add(task);
      } else {
        task.cancel(false);
      }
    }
    pool.purge();
    assertThat(pool.getQueue().toArray()).isEqualTo(kept.toArray());
    gate.countDown();
    pool.shutdown();
    assertThat(blocker.get()).isTrue();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
  }
}
