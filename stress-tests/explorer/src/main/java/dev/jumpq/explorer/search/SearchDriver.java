package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Program;
import dev.jumpq.explorer.vm.SetUp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One exploration: runs the workers, and merges what they found. */
public final class SearchDriver {
  /** How long past the budget a thread may go on computing alone. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

  final Options options;
  final Referee referee;
  final Findings findings;
  final Machine machine;
  final Tasks tasks = new Tasks();
  final AtomicLong samples = new AtomicLong();
  final long budget;

  /** Null if states are not merged. */
  final @Nullable KnownStates known;

  private final long started;
  private final List<Worker> workers = new ArrayList<>();
  private volatile boolean cancelled;

  /** The violations that end the search once all are found, or none if it is to go on. */
  private Set<Violation.Identity> wanted = Set.of();

  public static Exploration explore(
      String name, Program program, SetUp setUp, Referee referee, Options options) {
    BiFunction<Options, Set<Violation.Identity>, Exploration> search =
        (chosen, wanted) -> search(name, program, setUp, referee, chosen, wanted);
    Exploration first = search.apply(options, Set.of());
    return options.searchesStrongerModels() && options.schedule() == null
        ? StrongerModels.label(first, options, search)
        : first;
  }

  /** Searches, and starts again for as long as the search finds that its set-up has changed. */
  private static Exploration search(
      String name,
      Program program,
      SetUp setUp,
      Referee referee,
      Options options,
      Set<Violation.Identity> wanted) {
    long started = System.nanoTime();
    // The outcome of a termination test singles out one thread.
    boolean awaits = referee instanceof Referee.Declared declared && declared.awaited() >= 0;
    Options current = awaits ? options.without(Reduction.SYMMETRIC_ACTORS) : options;
    while (true) {
      SearchDriver search = new SearchDriver(program, setUp, referee, current, started);
      search.wanted = wanted;
      Exploration exploration = search.run(name);
      if (!search.machine.isOutdated()) {
        return exploration;
      }
      current = search.machine.nextOptions();
    }
  }

  private SearchDriver(
      Program program, SetUp setUp, Referee referee, Options options, long started) {
    this.started = started;
    this.options = options;
    this.referee = referee;
    budget = TimeUnit.NANOSECONDS.convert(options.budget());
    machine = new Machine(program, setUp, options, this::isOverdue);
    findings = new Findings(referee, machine.limits);
    int threads = machine.program().threads().size();
    boolean merges =
        options.uses(Reduction.MERGED_STATES)
            && !options.tellsSitesApart()
            && threads <= Merger.MOST_THREADS;
    known = merges ? new KnownStates(threads) : null;
  }

  /** The calling thread is the first worker. If it is interrupted, the search is cancelled. */
  private Exploration run(String name) {
    for (int index = 0; index < options.workers(); index++) {
      workers.add(new Worker(this, index == 0));
    }
    List<CompletableFuture<Void>> runs = new ArrayList<>();
    for (Worker helper : workers.subList(1, workers.size())) {
      runs.add(
          CompletableFuture.runAsync(
              () -> work(helper), task -> new Thread(task, "explorer").start()));
    }
    runs.add(CompletableFuture.runAsync(() -> work(workers.get(0)), Runnable::run));
    try {
      CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    return result(name);
  }

  private void work(Worker worker) {
    boolean finished = false;
    try {
      worker.run();
      finished = true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      if (!finished) {
        cancelled = true;
      }
    }
  }

  long elapsed() {
    return System.nanoTime() - started;
  }

  boolean isOverdue() {
    return elapsed() - GRACE_NANOS > budget || options.cancellation().getAsBoolean();
  }

  boolean mustStop() {
    if (Thread.currentThread().isInterrupted() || options.cancellation().getAsBoolean()) {
      cancelled = true;
    }
    return hasReasonToStop() || elapsed() > budget;
  }

  private boolean hasReasonToStop() {
    return cancelled
        || machine.isOutdated()
        || findings.cannotGoOn()
        || (options.stopAtFirstViolation() && findings.isViolated())
        || (!wanted.isEmpty() && findings.hasFoundAll(wanted));
  }

  /** Whether the budget ran out before this worker saw any execution end. */
  boolean endedEmpty(Worker worker) {
    return !hasReasonToStop()
        && options.pausing() == Pausing.NONE
        && !tasks.allFinished()
        && worker.systematic.executions + worker.sampled.executions == 0;
  }

  private Exploration result(String name) {
    findings.noteUnconfirmed();
    machine.noteLimits(tasks.allFinished());
    List<Limit> limits = new ArrayList<>(machine.limits.all());
    limits.removeIf(limit -> !limit.kind().mattersUnder(options.model()));
    // A search that cut nothing short has counted every execution that a sample could be.
    boolean complete =
        tasks.allFinished()
            && limits.stream()
                .noneMatch(
                    limit ->
                        limit.kind() == Limit.Cause.LOOP
                            || limit.kind().coverage() != Exploration.Coverage.BOUNDED);
    List<Tally> tallies = new ArrayList<>();
    workers.forEach(worker -> tallies.addAll(worker.tallies(!complete)));
    long executions = tallies.stream().mapToLong(tally -> tally.executions).sum();
    limits.addAll(limitsOfTheRun(executions));
    Set<Site> reached = new HashSet<>(machine.reachedLocally());
    reached.addAll(merged(seen -> seen.reached));
    // This comes last, since the limits and sites that wrong predictions meet must not count.
    if (tasks.allFinished()
        && options.searchesLoadBuffering()
        && options.pausing() == Pausing.NONE
        && limits.stream().anyMatch(limit -> limit.kind() == Limit.Cause.LOAD_BUFFERING)) {
      PredictingSearch predicting = new PredictingSearch(this);
      workers.forEach(worker -> predicting.learnFrom(worker.seen));
      Tally buffered = predicting.run(executions);
      tallies.add(buffered);
      executions += buffered.executions;
    }
    return new Exploration(
        name,
        options.model(),
        limits,
        executions,
        new Exploration.Effort(
            tallies.stream().mapToLong(tally -> tally.deadEnds).sum(),
            tallies.stream().mapToLong(tally -> tally.merged).reduce(0, Tally::sum),
            completedBound()),
        Duration.ofNanos(elapsed()),
        outcomes(tallies),
        violations(limits),
        referee.acceptsHang(),
        sorted(merged(seen -> seen.races)),
        Set.copyOf(reached),
        Set.copyOf(merged(seen -> seen.links)));
  }

  /**
   * A search that has ended has met each violation's strongest execution, and has told it apart
   * unless it took HotSpot's stronger operations for the language's.
   */
  private List<Violation> violations(List<Limit> limits) {
    MemoryModel bound =
        StrongerModels.isComplete(limits) ? MemoryModel.WEAK : MemoryModel.SEQUENTIAL;
    return findings.violations().stream().map(each -> each.ruledOutAbove(bound)).toList();
  }

  private OptionalInt completedBound() {
    return tasks.allFinished() || findings.cannotGoOn()
        ? OptionalInt.empty()
        : workers.get(0).completedBound();
  }

  private List<Limit> limitsOfTheRun(long executions) {
    List<Limit> limits = new ArrayList<>();
    if (options.pausing() != Pausing.NONE) {
      limits.add(
          new Limit(
              Limit.Cause.PAUSING, "only one thread was paused, once, at each of its steps", null));
    }
    if (findings.cannotGoOn()) {
      return limits;
    } else if (!tasks.allFinished() && hasReasonToStop()) {
      limits.add(
          new Limit(
              Limit.Cause.STOPPED,
              cancelled ? "cancelled" : "stopped at the first violation",
              null));
    } else if (executions == 0) {
      limits.add(new Limit(Limit.Cause.UNSUPPORTED, "no execution ran to its end", null));
    } else if (!tasks.allFinished()) {
      String why = options.samplesOnly() > 0 ? "only samples were asked for" : "the budget ran out";
      String bound =
          completedBound().stream()
              .mapToObj(
                  " after every execution with at most %d preemptions and stale reads"::formatted)
              .findAny()
              .orElse("");
      limits.add(
          new Limit(
              Limit.Cause.BUDGET, why + bound + "; sampled with seed " + options.seed(), null));
    }
    return limits;
  }

  private List<OutcomeCount> outcomes(List<Tally> tallies) {
    Map<String, OutcomeCount> byId = new TreeMap<>();
    Set<OutcomeCount> matched = new HashSet<>();
    for (Tally tally : tallies) {
      tally.outcomes.forEach(
          (id, count) -> {
            OutcomeCount known = byId.get(id);
            OutcomeCount declaration = count.declaration;
            long times = count.times + (known == null ? 0 : known.count());
            byId.put(
                id,
                new OutcomeCount(id, declaration.expectation(), declaration.description(), times));
            matched.add(declaration);
          });
    }
    if (referee instanceof Referee.Declared declared) {
      declared.outcomes().stream()
          .filter(outcome -> !matched.contains(outcome))
          .forEach(outcome -> byId.putIfAbsent(outcome.id(), outcome));
    }
    return List.copyOf(byId.values());
  }

  private <T> Set<T> merged(Function<Observations, Set<T>> part) {
    Set<T> all = new HashSet<>();
    workers.forEach(worker -> all.addAll(part.apply(worker.seen)));
    return all;
  }

  private static <T> List<T> sorted(Collection<T> findings) {
    return findings.stream().sorted(Comparator.comparing(Object::toString)).toList();
  }
}
