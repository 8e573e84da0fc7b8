package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.Statement.Wake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Runs a litmus program on real threads, over batches of fresh states. */
final class Hardware {
  /** Enough calls for the optimising compiler to take over. */
  private static final int MOST_RUNS = 60_000;

  /** Threads that wait for each other crawl when they share a core, so time is bounded too. */
  private static final Duration MOST_TIME = Duration.ofMillis(150);

  private static final Duration HANG_AFTER = Duration.ofMinutes(1);

  /** The threads meet again after this many states, or they would drift apart and never race. */
  private static final int STRIDE = 32;

  /** The outcomes that were seen, and in how many runs. */
  record Observed(Set<String> outcomes, int runs) {}

  private Hardware() {}

  static Observed run(CompiledLitmus compiled) {
    Set<String> outcomes = new TreeSet<>();
    long end = System.nanoTime() + MOST_TIME.toNanos();
    int runs = 0;
    do {
      List<IntConsumer> states = Stream.generate(compiled::newState).limit(runs / 2 + 4).toList();
      runs += states.size();
      if (!finishes(compiled.program(), states)) {
        outcomes.add(Litmus.HANG);
        break;
      }
      states.forEach(state -> outcomes.add(state.toString()));
    } while (runs < MOST_RUNS && System.nanoTime() - end < 0);
    return new Observed(outcomes, runs);
  }

  private static boolean finishes(Litmus program, List<IntConsumer> states) {
    int actors = program.actors().size();
    // An interrupt that is meant for one state must not reach its thread in the next.
    int stride = program.all(Wake.class).anyMatch(Wake::interrupts) ? 1 : STRIDE;
    AtomicInteger arrivals = new AtomicInteger();
    List<CompletableFuture<?>> threads = new ArrayList<>();
    for (int index = 0; index < actors; index++) {
      int actor = index;
      Runnable work =
          () -> {
            for (int state = 0; state < states.size(); state++) {
              if (state % stride == 0) {
                int meetings = 2 * (state / stride);
                meet(arrivals, actors * (meetings + 1));
                Thread.interrupted();
                meet(arrivals, actors * (meetings + 2));
              }
              states.get(state).accept(actor);
            }
          };
      threads.add(CompletableFuture.runAsync(work, Hardware::startDaemon));
    }
    try {
      CompletableFuture.allOf(threads.toArray(CompletableFuture<?>[]::new))
          .get(HANG_AFTER.toSeconds(), TimeUnit.SECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more actors than cores.
  private static void meet(AtomicInteger arrivals, int expected) {
    arrivals.incrementAndGet();
    while (arrivals.get() < expected) {
      Thread.yield();
    }
  }

  private static void startDaemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }
}
