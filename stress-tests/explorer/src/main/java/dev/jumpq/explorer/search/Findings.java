package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all workers report to: the plainest example of each violation, and reasons to stop. */
final class Findings {
  private static final int MOST_TRACES = 32;
  private static final int MOST_VIOLATIONS = 10_000;

  /** Outcomes with short ids then fill about a tenth of the heap. */
  private static final long MOST_OUTCOMES = Runtime.getRuntime().maxMemory() / 2_048;

  /** How many examples of one violation may fail their replay before it is given up. */
  private static final int MOST_REFUTALS = 16;

  /** A stale read is harder to follow than an ordinary step. */
  private static final int STALE_WEIGHT = 4;

  /** The weight of an example without steps, which only one of a stronger model replaces. */
  private static final int UNTRACED = -1;

  private record Key(Violation.Identity identity, String summary) {}

  private record Example(Violation violation, int weight) {
    boolean yieldsTo(MemoryModel model, int otherWeight) {
      MemoryModel own = violation.reach().model();
      return model.isStrongerThan(own) || (model == own && otherWeight < weight);
    }
  }

  final Histories.@Nullable CachedJudge bench;
  private final Map<Key, Example> examples = new HashMap<>();
  private final Map<Key, Integer> refutals = new HashMap<>();
  private MemoryModel strongest = MemoryModel.JAVA;
  private final AtomicLong outcomes = new AtomicLong();
  private volatile boolean violated;
  private volatile boolean unsupported;
  private final Limits limits;
  private final Referee referee;

  Findings(Referee referee, Limits limits) {
    this.limits = limits;
    this.referee = referee;
    bench =
        referee instanceof Referee.Judged judged ? new Histories.CachedJudge(judged.judge()) : null;
  }

  void report(Violation.Identity identity, String summary, Execution execution) {
    int weight = 0;
    for (int index = 1; index < execution.graph.size; index++) {
      weight += execution.graph.events[index].stale ? STALE_WEIGHT : 1;
    }
    Key key = new Key(identity, summary);
    MemoryModel model = execution.rules.strongest();
    synchronized (this) {
      Example known = examples.get(key);
      if (known == null && examples.size() == MOST_VIOLATIONS) {
        limits.add(
            Limit.Cause.RESULT_SIZE, "only " + MOST_VIOLATIONS + " distinct violations were kept");
      } else if ((known == null || known.yieldsTo(model, weight)) && isConfirmed(key, execution)) {
        boolean traced =
            model.isStrongerThan(strongest)
                || (known == null ? examples.size() < MOST_TRACES : known.weight != UNTRACED);
        strongest = model.isStrongerThan(strongest) ? model : strongest;
        TraceSteps trace = traced ? new TraceSteps(execution) : null;
        List<Step> steps = trace == null ? List.of() : trace.steps();
        List<String> initial = trace == null ? List.of() : trace.initial();
        List<Integer> schedule =
            traced && execution.predictions == null ? Schedule.of(execution) : List.of();
        List<String> threads = execution.machine.program().names();
        examples.put(
            key,
            new Example(
                new Violation(
                    identity,
                    summary,
                    meaningOf(identity),
                    threads,
                    initial,
                    steps,
                    schedule,
                    new Violation.Reach(model, MemoryModel.SEQUENTIAL)),
                traced ? weight : UNTRACED));
        violated = true;
      }
    }
  }

  /** Whether a tally may list one more outcome. One that it may not is judged all the same. */
  boolean admitsOutcome() {
    if (outcomes.get() < MOST_OUTCOMES) {
      outcomes.incrementAndGet();
      return true;
    }
    limits.add(
        Limit.Cause.RESULT_SIZE,
        "every outcome was judged, but a larger heap is needed to list them all");
    return false;
  }

  private String meaningOf(Violation.Identity identity) {
    return identity.kind() == Violation.ViolationType.FORBIDDEN_OUTCOME
            && referee instanceof Referee.Declared declared
        ? declared.declarations().apply(identity.value()).description()
        : "";
  }

  private boolean isConfirmed(Key key, Execution execution) {
    if (refutals.getOrDefault(key, 0) == MOST_REFUTALS) {
      return false;
    }
    boolean waits = IntStream.range(0, execution.threads).anyMatch(execution::isUnfinished);
    boolean confirmed =
        !(waits
                && key.identity.kind() != Violation.ViolationType.EXCEPTION
                && execution.machine.sharesWithBystander())
            && Replay.confirms(execution);
    if (!confirmed) {
      refutals.merge(key, 1, Integer::sum);
    }
    return confirmed;
  }

  /** Adds the violations that no replay confirmed to the limits. */
  synchronized void noteUnconfirmed() {
    refutals.keySet().stream()
        .filter(key -> !examples.containsKey(key))
        .forEach(
            key ->
                limits.add(
                    Limit.Cause.UNCONFIRMED, "a violation could not be confirmed: " + key.summary));
  }

  boolean isViolated() {
    return violated;
  }

  synchronized boolean hasFoundAll(Set<Violation.Identity> wanted) {
    return examples.keySet().stream()
        .map(Key::identity)
        .collect(Collectors.toSet())
        .containsAll(wanted);
  }

  /** The strongest model first, and then the shortest. */
  synchronized List<Violation> violations() {
    return examples.values().stream()
        .sorted(
            Comparator.<Example, Boolean>comparing(example -> example.weight == UNTRACED)
                .thenComparing(example -> example.violation.reach().model())
                .thenComparingInt(example -> example.violation.steps().size())
                .thenComparing(example -> example.violation.summary()))
        .map(Example::violation)
        .toList();
  }

  void unsupported(Node node) {
    limits.add(Limit.Cause.UNSUPPORTED, node.op.text(), node);
    unsupported = true;
  }

  /** Such a loop rules out a pass, but the search goes on, as it may yet find a violation. */
  static void runaway(Execution execution, Node node) {
    execution.limits.add(
        Limit.Cause.UNSUPPORTED,
        "a loop that changes its state for too long to tell if it ends",
        node);
  }

  boolean cannotGoOn() {
    return unsupported;
  }
}
