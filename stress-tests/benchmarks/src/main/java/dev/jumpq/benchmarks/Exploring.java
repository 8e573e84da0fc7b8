package dev.jumpq.benchmarks;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.Subject;
import java.io.PrintWriter;
import java.time.Duration;

/** Times whole searches in this JVM, from bytecode to verdict, and prints a table. */
final class Exploring {
  private static final String TWO_PRODUCERS = "EMPTY: poll poll poll | offer offer | offer offer";
  private static final String THREE_PRODUCERS =
      "EMPTY: poll | offer offer | offer offer | offer offer";

  private static final int MIXERS = 2;
  private static final int MIXES = 10;

  /**
   * Each order of its calls gives another number, so the search interprets at nearly every step.
   */
  private static final class Mixer {
    private long mixed;

    synchronized void mix(int number) {
      mixed = mixed * MIXERS + number;
    }
  }

  private Exploring() {}

  static void print(PrintWriter out) {
    Scenario twoProducers = script(TWO_PRODUCERS);
    // The first search only warms the JVM up.
    search(twoProducers, 2);
    out.println("| Scenario | Workers | Executions | Merged | Dead ends | Seconds |");
    out.println("|---|---|---|---|---|---|");
    for (int workers = 1; workers <= 2; workers++) {
      print(out, "Two producers, three polls", twoProducers, workers);
    }
    print(out, "Three producers, one poll", script(THREE_PRODUCERS), 2);
    search(mixers(), 2);
    for (int workers = 1; workers <= 2; workers++) {
      print(out, "States that never recur", mixers(), workers);
    }
  }

  private static Scenario script(String text) {
    Subject subject = Subject.load(OwnQueue.shape("bounded"));
    return ScriptScenarios.of(Notation.read(text, subject).findFirst().orElseThrow(), subject);
  }

  private static Scenario mixers() {
    Mixer mixer = new Mixer();
    Scenario scenario = Scenario.named("mixers");
    for (int actor = 0; actor < MIXERS; actor++) {
      int number = actor;
      Runnable body =
          () -> {
            for (int done = 0; done < MIXES; done++) {
              mixer.mix(number);
            }
          };
      scenario = scenario.withActor("mixer" + actor, body);
    }
    return scenario;
  }

  private static void print(PrintWriter out, String name, Scenario scenario, int workers) {
    Exploration search = search(scenario, workers);
    out.printf(
        "| %s | %d | %,d | %,d | %,d | %.1f |%n",
        name,
        workers,
        search.executions(),
        search.effort().merged(),
        search.effort().deadEnds(),
        search.elapsed().toMillis() / 1e3);
    out.flush();
  }

  private static Exploration search(Scenario scenario, int workers) {
    Options options = Options.defaults().withWorkers(workers).withBudget(Duration.ofMinutes(5));
    Exploration search = Explorer.explore(scenario, options);
    if (search.coverage() != Exploration.Coverage.EXHAUSTIVE || !search.violations().isEmpty()) {
      throw new IllegalStateException("the search did not pass exhaustively: " + search.limits());
    }
    return search;
  }
}
