package dev.jumpq.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** Explorations are many and small, so each gets one core. */
final class InParallel {
  private static final int AHEAD = 4 * Runtime.getRuntime().availableProcessors();
  private static final Executor CORES =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          task -> {
            Thread thread = new Thread(task, "audit");
            thread.setDaemon(true);
            return thread;
          });

  private InParallel() {}

  /**
   * Hands each result to {@code receiver} on this thread and in order, until {@code enough} says
   * so. Only a few items are started ahead, so what is received does not depend on the machine.
   */
  static <T, R> void inOrder(
      List<T> items, Function<T, R> work, Consumer<R> receiver, BooleanSupplier enough) {
    Deque<CompletableFuture<R>> started = new ArrayDeque<>();
    Iterator<T> waiting = items.iterator();
    while ((waiting.hasNext() || !started.isEmpty()) && !enough.getAsBoolean()) {
      while (waiting.hasNext() && started.size() < AHEAD) {
        T item = waiting.next();
        started.add(CompletableFuture.supplyAsync(() -> work.apply(item), CORES));
      }
      receiver.accept(started.remove().join());
    }
    started.forEach(unwanted -> unwanted.cancel(false));
  }

  /** Starts the items in order, which a parallel stream would not. */
  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    List<CompletableFuture<R>> results =
        items.stream()
            .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), CORES))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }
}
