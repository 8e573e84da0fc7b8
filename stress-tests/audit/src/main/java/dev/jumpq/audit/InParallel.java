package dev.jumpq.audit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Explorations are many and small, so each gets one core. */
final class InParallel {
  private static final Executor CORES =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          task -> {
            Thread thread = new Thread(task, "audit");
            thread.setDaemon(true);
            return thread;
          });

  private InParallel() {}

  static <T> void forEach(List<T> items, Consumer<T> work) {
    items.stream()
        .map(item -> CompletableFuture.runAsync(() -> work.accept(item), CORES))
        .toList()
        .forEach(CompletableFuture::join);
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
