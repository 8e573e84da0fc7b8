package dev.jumpq.explorer.search;

import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.Violation;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all workers report to: the plainest example of each violation, and reasons to stop. */
final class Findings {
  private static final int MOST_VIOLATIONS = 32;

  /** A stale read is harder to follow than an ordinary step. */
  private static final int STALE_WEIGHT = 4;

  private record Key(Violation.Kind kind, String summary) {}

  private record Example(Violation violation, int weight) {}

  final Histories.@Nullable Bench bench;
  private final Map<Key, Example> examples = new HashMap<>();
  private volatile boolean violated;
  private volatile boolean unsupported;
  private final Limits limits;

  Findings(Referee referee, Limits limits) {
    this.limits = limits;
    bench = referee instanceof Referee.Judged judged ? new Histories.Bench(judged.judge()) : null;
  }

  void report(Violation.Kind kind, String summary, Execution execution) {
    int weight = 0;
    for (int index = 1; index < execution.graph.size; index++) {
      weight += execution.graph.events[index].stale ? STALE_WEIGHT : 1;
    }
    Key key = new Key(kind, summary);
    synchronized (this) {
      Example known = examples.get(key);
      if (known == null ? examples.size() < MOST_VIOLATIONS : weight < known.weight) {
        List<String> threads = execution.machine.program().names();
        examples.put(
            key,
            new Example(
                new Violation(kind, summary, threads, new Trace(execution).steps()), weight));
      }
      violated = true;
    }
  }

  boolean isViolated() {
    return violated;
  }

  /** The shortest first. */
  synchronized List<Violation> violations() {
    return examples.values().stream()
        .map(Example::violation)
        .sorted(
            Comparator.<Violation>comparingInt(found -> found.steps().size())
                .thenComparing(Violation::summary))
        .toList();
  }

  void unsupported(Node node) {
    limits.add(Limit.Kind.UNSUPPORTED, node.op.text(), node);
    unsupported = true;
  }

  /** Such a loop rules out a pass, but the search goes on, as it may yet find a violation. */
  void runaway(Node node) {
    limits.add(
        Limit.Kind.UNSUPPORTED,
        "a loop that changes its state for too long to tell if it ends",
        node);
  }

  boolean cannotGoOn() {
    return unsupported;
  }
}
