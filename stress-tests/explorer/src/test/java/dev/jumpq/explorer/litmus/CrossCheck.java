package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.jumpq.explorer.litmus.Statement.Loop;
import dev.jumpq.explorer.litmus.Statement.Start;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds what the explorer finds in a program against other sources, and counts the comparisons. */
final class CrossCheck {
  /** The count ends a search long before the time does, so that results can be repeated. */
  static final Options OPTIONS =
      Options.defaults()
          .withWorkers(1)
          .withSearchesLoadBuffering(false)
          .withBudget(Duration.ofSeconds(5))
          .withMostExecutions(2_000)
          .withUnmergedSteps(0)
          .withMostRounds(16);

  /** With a reduction off a loop is unrolled, which costs exponentially in this bound. */
  private static final int UNROLLED_ROUNDS = 4;

  /** Such a search may be nearly all dead ends, which the count of executions does not bound. */
  private static final Duration UNREDUCED_BUDGET = Duration.ofMillis(500);

  /** Limits of the model. The reference has the same model, so they excuse no difference. */
  private static final Set<Limit.Cause> OF_THE_MODEL =
      EnumSet.of(Limit.Cause.PLAIN_SPIN, Limit.Cause.LOAD_BUFFERING, Limit.Cause.PARTIAL_FENCE);

  /** Limits that excuse a missing outcome. A generated program gives no cause for any other. */
  private static final Set<Limit.Cause> OF_THE_SEARCH =
      EnumSet.of(Limit.Cause.BUDGET, Limit.Cause.LOOP, Limit.Cause.PRIVATE_WRITES);

  /** What the explorer's usual search is held against. */
  enum Check {
    REFERENCE,
    SAMPLES,
    REDUCTIONS,
    ORDERS,
    WORKERS,
    /** The number of executions, in which a missed one shows even if others end alike. */
    COUNTS,
    HARDWARE
  }

  /** How much a comparison could show. */
  enum Rigour {
    EQUAL,
    /** One search unrolled its loops to a bound, so it could find everything but a hang. */
    EQUAL_BUT_FOR_HANGS,
    SUBSET,
    NOT_COMPARED
  }

  /** A set of outcomes from one source. It is complete if the source left nothing out. */
  private record Claim(String source, Set<String> outcomes, boolean complete, List<Limit> limits) {
    static Claim of(String source, Exploration exploration) {
      List<Limit> limits = exploration.limits();
      boolean complete = limits.stream().map(Limit::kind).allMatch(OF_THE_MODEL::contains);
      return new Claim(source, outcomesOf(exploration), complete, limits);
    }

    boolean has(Limit.Cause kind) {
      return limits.stream().anyMatch(limit -> limit.kind() == kind);
    }

    Claim withoutHangs() {
      return new Claim(source, minus(outcomes, Set.of(Litmus.HANG)), true, limits);
    }

    @Override
    public String toString() {
      return source
          + ": "
          + String.join(" | ", outcomes)
          + (limits.isEmpty() ? "" : "\n  " + limits);
    }
  }

  private final Function<CompiledLitmus, Exploration> subject;
  private final Map<Check, Map<Rigour, Long>> counts = new TreeMap<>();
  private final Map<String, Long> totals = new TreeMap<>();

  /** The subject is the usual search, or a broken one that the checks must catch. */
  CrossCheck(Function<CompiledLitmus, Exploration> subject) {
    this.subject = subject;
  }

  static Exploration usualSearch(CompiledLitmus compiled) {
    return compiled.explore(OPTIONS);
  }

  /** Every outcome is acceptable, so any violation but a hang is an outcome that nobody expects. */
  static Set<String> outcomesOf(Exploration exploration) {
    return Stream.concat(
            exploration.outcomes().stream().filter(each -> each.count() > 0).map(OutcomeCount::id),
            exploration.violations().stream()
                .map(
                    each ->
                        each.kind() == Violation.ViolationType.HANG ? Litmus.HANG : each.summary()))
        .collect(toCollection(TreeSet::new));
  }

  /** Describes the first difference that no limit excuses. */
  Optional<String> mismatch(CompiledLitmus compiled, Set<Check> checks) {
    Exploration searched = subject.apply(compiled);
    Claim usual = Claim.of("explorer", searched);
    total("programs", 1);
    total("programs that can hang", usual.outcomes.contains(Litmus.HANG) ? 1 : 0);
    total("programs that start threads", compiled.program().all(Start.class).limit(1).count());
    usual.limits.stream().map(Limit::kind).distinct().forEach(kind -> total("limit " + kind, 1));
    List<String> mismatches = new ArrayList<>();
    for (Check check : checks) {
      switch (check) {
        case REFERENCE -> {
          Optional<Set<String>> outcomes = Reference.outcomes(compiled.program());
          if (outcomes.isPresent()) {
            compare(
                check, usual, new Claim("reference", outcomes.get(), true, List.of()), mismatches);
          } else {
            count(check, Rigour.NOT_COMPARED);
          }
        }
        case SAMPLES -> {
          Exploration sampled = compiled.explore(OPTIONS.withSamplesOnly(10));
          compare(check, usual, Claim.of("samples", sampled), mismatches);
        }
        case REDUCTIONS -> {
          for (Reduction reduction : Reduction.values()) {
            compareWithout(reduction, compiled, usual, mismatches);
          }
        }
        case ORDERS -> {
          int actors = compiled.program().actors().size();
          for (List<Integer> order : orders(IntStream.range(0, actors).boxed().toList())) {
            Exploration reordered = compiled.explore(order, OPTIONS);
            compare(check, usual, Claim.of("actors in order " + order, reordered), mismatches);
          }
        }
        case WORKERS -> {
          for (int workers : new int[] {2, 4}) {
            Exploration shared = compiled.explore(OPTIONS.withWorkers(workers));
            compare(check, usual, Claim.of(workers + " workers", shared), mismatches);
          }
        }
        case COUNTS -> compareCounts(compiled, searched, mismatches);
        case HARDWARE -> {
          // Any limit might explain what hardware shows, and a real hang could not be ended.
          if (usual.limits.isEmpty() && !usual.outcomes.contains(Litmus.HANG)) {
            Hardware.Observed observed = Hardware.run(compiled);
            total("runs on hardware", observed.runs());
            total("outcomes allowed on hardware", usual.outcomes.size());
            total("outcomes seen on hardware", observed.outcomes().size());
            compare(
                check,
                usual,
                new Claim("hardware", observed.outcomes(), false, List.of()),
                mismatches);
          } else {
            count(check, Rigour.NOT_COMPARED);
          }
        }
      }
    }
    return mismatches.stream().findFirst();
  }

  private void compareCounts(
      CompiledLitmus compiled, Exploration searched, List<String> mismatches) {
    Options whole = OPTIONS.without(Reduction.MERGED_STATES).withBudget(UNREDUCED_BUDGET);
    Exploration always = compiled.explore(whole.without(Reduction.NEEDLESS_POSTPONEMENTS));
    if (!Claim.of("", always).complete) {
      count(Check.COUNTS, Rigour.NOT_COMPARED);
      return;
    }
    for (Exploration other :
        List.of(
            searched.effort().merged() == 0 ? searched : compiled.explore(whole),
            compiled.explore(whole.withWorkers(3)))) {
      boolean ended = Claim.of("", other).complete;
      count(Check.COUNTS, ended ? Rigour.EQUAL : Rigour.NOT_COMPARED);
      if (ended && other.executions() != always.executions()) {
        mismatches.add(
            "%d executions, but %d if every segment is postponed"
                .formatted(other.executions(), always.executions()));
      }
    }
  }

  private void compareWithout(
      Reduction reduction, CompiledLitmus compiled, Claim usual, List<String> mismatches) {
    boolean unrolls =
        reduction == Reduction.IDLE_ROUNDS || reduction == Reduction.BACK_OFF_COUNTERS;
    Options without =
        OPTIONS.without(reduction).withMostExecutions(1_000).withBudget(UNREDUCED_BUDGET);
    Exploration exploration =
        compiled.explore(unrolls ? without.withMostRounds(UNROLLED_ROUNDS) : without);
    Claim other = Claim.of("without " + reduction, exploration);
    boolean fewRoundsSuffice =
        compiled
            .program()
            .all(Loop.class)
            .allMatch(
                loop -> loop.limit() <= Loop.SHORT && loop.pause() != Statement.Pause.COUNTED_NAP);
    if (unrolls
        && fewRoundsSuffice
        && usual.complete
        && other.has(Limit.Cause.LOOP)
        && !other.has(Limit.Cause.BUDGET)
        // A search whose time runs out before its first execution names no budget.
        && exploration.elapsed().compareTo(UNREDUCED_BUDGET) < 0
        && !other.has(Limit.Cause.PRIVATE_WRITES)) {
      count(Check.REDUCTIONS, Rigour.EQUAL_BUT_FOR_HANGS);
      difference(usual.withoutHangs(), other.withoutHangs())
          .or(() -> difference(usual, other))
          .ifPresent(mismatches::add);
    } else {
      compare(Check.REDUCTIONS, usual, other, mismatches);
    }
  }

  private void compare(Check check, Claim first, Claim second, List<String> mismatches) {
    count(
        check,
        first.complete && second.complete
            ? Rigour.EQUAL
            : first.complete || second.complete ? Rigour.SUBSET : Rigour.NOT_COMPARED);
    difference(first, second).ifPresent(mismatches::add);
  }

  private static Optional<String> difference(Claim first, Claim second) {
    return fault(first, second)
        .or(() -> fault(second, first))
        .map(fault -> fault + "\n" + first + "\n" + second);
  }

  private static Optional<String> fault(Claim claim, Claim other) {
    for (Limit limit : claim.limits) {
      // A search that was cut may have seen no execution end, or cannot tell if a loop ends.
      boolean excused =
          limit.kind() == Limit.Cause.UNSUPPORTED
              && (claim.has(Limit.Cause.LOOP) || claim.has(Limit.Cause.BUDGET));
      if (!OF_THE_MODEL.contains(limit.kind())
          && !OF_THE_SEARCH.contains(limit.kind())
          && !excused) {
        return Optional.of(claim.source + " has a limit of kind " + limit.kind());
      }
    }
    Set<String> missing = minus(other.outcomes, claim.outcomes);
    return claim.complete && !missing.isEmpty()
        ? Optional.of(claim.source + " lacks " + String.join(" | ", missing))
        : Optional.empty();
  }

  private static Set<String> minus(Set<String> all, Set<String> removed) {
    return all.stream().filter(id -> !removed.contains(id)).collect(toCollection(TreeSet::new));
  }

  private static List<List<Integer>> orders(List<Integer> actors) {
    if (actors.isEmpty()) {
      return List.of(List.of());
    }
    List<List<Integer>> orders = new ArrayList<>();
    for (Integer first : actors) {
      for (List<Integer> rest : orders(actors.stream().filter(a -> !a.equals(first)).toList())) {
        orders.add(Stream.concat(Stream.of(first), rest.stream()).toList());
      }
    }
    return orders;
  }

  private void count(Check check, Rigour rigour) {
    counts.computeIfAbsent(check, unused -> new TreeMap<>()).merge(rigour, 1L, Long::sum);
  }

  private void total(String what, long amount) {
    totals.merge(what, amount, Long::sum);
  }

  /** The share of a check's comparisons that had this rigour. */
  double share(Check check, Rigour rigour) {
    Map<Rigour, Long> made = counts.get(check);
    return made.getOrDefault(rigour, 0L)
        / (double) made.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The counts, a line for each. */
  @Override
  public String toString() {
    return Stream.concat(totals.entrySet().stream(), counts.entrySet().stream())
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .collect(joining("\n"));
  }
}
