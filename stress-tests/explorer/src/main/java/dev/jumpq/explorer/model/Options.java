package dev.jumpq.explorer.model;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * How to explore. Start from {@link #defaults}: each component has a {@code with} method, which
 * returns a changed copy.
 *
 * @param searchesLoadBuffering whether to search load buffering, or only to name it as a limit
 * @param trustsJdk whether the JDK's own loads may rely on {@code weak}. False holds them to the
 *     language too
 * @param searchesStrongerModels whether to look for each violation again under the stronger models
 *     that the search has not ruled out. That may overrun the budget by 15%
 * @param budget the time for the whole exploration. A search that will not end within it turns to
 *     sampling
 * @param seed of the sampled executions
 * @param workers threads that search. To run many small explorations, give each one worker and run
 *     several
 * @param samplesOnly above 0, skips the systematic search and draws this many samples, or as many
 *     as the budget allows
 * @param mostExecutions ends the search, as the budget does, once a worker has counted this many
 * @param mostSteps above 0, ends the search once a worker has made about this many moves, which
 *     count for more in a long execution, and shares them between searching and sampling by count.
 *     With one worker the result then repeats, unless the time runs out first
 * @param mostRounds the bound on the rounds of a loop that no reduction ends
 * @param unmergedSteps the moves that a worker makes before it begins to {@linkplain
 *     Reduction#MERGED_STATES merge states}. A search that ends sooner has counts that repeat
 * @param schedule replaces the search by the one execution of a {@link Violation#schedule()}
 * @param pausing replaces the search by one schedule for each step of the first actor: it is paused
 *     there while the others run, with no stale reads. That reaches deep into scenarios that are
 *     too long to search. The result has the limit {@link Limit.Cause#PAUSING}
 * @param cancellation polled from the workers; the exploration ends soon after it first gives true
 * @param coverage hears the instructions, branches and shared locations that the search exercises
 * @param modes overrides modes. It is asked once for each read, write, update half and fence, plain
 *     ones included, by one thread at a time. It returns {@link Site#mode()} to change nothing, and
 *     {@link Mode#PLAIN} to drop a fence. An update that writes is sequentially consistent only
 *     while both of its halves are {@link Mode#VOLATILE}
 * @param failingAllocations lets each {@link Site.SiteType#ALLOCATION} in an actor that it accepts
 *     throw {@link OutOfMemoryError}. The arbiter's allocations never fail
 * @param failingCalls lets each {@link Site.SiteType#CALL} in an actor that it accepts throw {@link
 *     StackOverflowError} before the callee starts. An execution has at most one fault, be it a
 *     call or an allocation
 */
@Value.Builder
public record Options(
    MemoryModel model,
    @Value.Default.Boolean(true) boolean searchesLoadBuffering,
    @Value.Default.Boolean(true) boolean trustsJdk,
    @Value.Default.Boolean(false) boolean searchesStrongerModels,
    Duration budget,
    @Value.Default.Long(0) long seed,
    int workers,
    @Value.Default.Long(0) long samplesOnly,
    @Value.Default.Long(Long.MAX_VALUE) long mostExecutions,
    @Value.Default.Long(0) long mostSteps,
    @Value.Default.Int(256) int mostRounds,
    @Value.Default.Long(50_000) long unmergedSteps,
    @Value.Default.Boolean(false) boolean stopAtFirstViolation,
    @Nullable List<Integer> schedule,
    Pausing pausing,
    Set<Reduction> reductions,
    BooleanSupplier cancellation,
    @Nullable CoverageListener coverage,
    Function<Site, Mode> modes,
    Predicate<Site> failingAllocations,
    @Nullable Predicate<Site> failingCalls)
    implements WithOptions {
  private static final Function<Site, Mode> OWN_MODES = Site::mode;

  @SuppressWarnings("UnnecessaryLambda") // It is known again by its identity.
  private static final Predicate<Site> NO_SITE = site -> false;

  public Options {
    if (budget.isNegative() || samplesOnly < 0 || mostSteps < 0) {
      throw new IllegalArgumentException("budget, samplesOnly and mostSteps must not be negative");
    } else if (workers < 1 || mostExecutions < 1 || mostRounds < 1) {
      throw new IllegalArgumentException(
          "workers, mostExecutions and mostRounds must be at least 1");
    }
  }

  /**
   * Ten seconds, a worker for each CPU, the code's own modes and no faults. The model is {@code
   * java}, unless {@link MemoryModel#PROPERTY} names another.
   */
  public static Options defaults() {
    return new OptionsBuilder()
        .model(MemoryModel.named(System.getProperty(MemoryModel.PROPERTY, MemoryModel.JAVA.id())))
        .budget(Duration.ofSeconds(10))
        .workers(Runtime.getRuntime().availableProcessors())
        .pausing(Pausing.NONE)
        .addReductions(Reduction.values())
        .cancellation(() -> false)
        .modes(OWN_MODES)
        .failingAllocations(NO_SITE)
        .build();
  }

  public Options without(Reduction reduction) {
    return withReductions(reductions.stream().filter(each -> each != reduction).toList());
  }

  public boolean uses(Reduction reduction) {
    return reductions.contains(reduction);
  }

  /** Whether a policy or a listener may tell one site from another that has the same code. */
  public boolean tellsSitesApart() {
    return !modes.equals(OWN_MODES)
        || !failingAllocations.equals(NO_SITE)
        || failingCalls != null
        || coverage != null;
  }
}
