package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.OPTIONS;
import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Violation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Merging states changes no history, race, hang or limit. The executions that it skips must also
 * add up exactly, which shows a wrong merge even where other executions end alike. The programs
 * here forget most of what they read, so that their states recur. {@code -Dmerging.programs} and
 * {@code -Dmerging.seed} make a longer run.
 */
class MergingTest {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int WORDS = 3;
  private static final Set<Kind> LOOPS =
      Set.of(Kind.AWAIT, Kind.AWAIT_AND_LOOK, Kind.AWAIT_AND_LOCK, Kind.INCREMENT);
  private static final List<Kind> TIMED =
      List.of(
          Kind.NAP,
          Kind.IS_LATE,
          Kind.AWAIT_UNTIL_LATE,
          Kind.STAMP,
          Kind.IS_STAMP_LATE,
          Kind.AWAIT_IF_STAMP_IS_LATE);
  private static final Options GENERATED =
      OPTIONS
          .withWorkers(1)
          .withUnmergedSteps(0)
          .withSearchesLoadBuffering(false)
          .withMostExecutions(10_000);

  private enum Kind {
    GET_VOLATILE,
    SET_VOLATILE,
    GET_ACQUIRE,
    SET_RELEASE,
    GET_OPAQUE,
    SET_OPAQUE,
    GET_PLAIN,
    SET_PLAIN,
    CAS,
    SWAP,
    RELAXED_CAS,
    FULL_FENCE,
    ACQUIRE_FENCE,
    RELEASE_FENCE,
    AWAIT,
    AWAIT_AND_LOOK,
    AWAIT_AND_LOCK,
    INCREMENT,
    NAP,
    IS_LATE,
    AWAIT_UNTIL_LATE,
    STAMP,
    IS_STAMP_LATE,
    AWAIT_IF_STAMP_IS_LATE
  }

  /**
   * @param kept whether its value becomes a part of the call's result
   * @param endsCall whether the next step begins another call
   */
  private record Step(
      Kind kind, int word, int value, boolean kept, boolean locked, boolean endsCall) {}

  private record Findings(Set<String> all, long executions, long merged, boolean ended) {}

  private int count;

  @Test
  void unlikeActorsUnderAMonitorShareTheirEndings() {
    Runnable[] actors =
        IntStream.range(0, 6)
            .mapToObj(
                amount ->
                    (Runnable)
                        () -> {
                          add(amount);
                          add(amount);
                        })
            .toArray(Runnable[]::new);

    Exploration exploration =
        Explorer.explore(Explored.scenario(actors).withArbiter(returning(() -> count)), OPTIONS);

    assertThat(outcomes(exploration)).containsExactly("30");
    assertThat(exploration.executions()).isLessThan(50_000);
    assertThat(exploration.executions() + exploration.effort().merged())
        .as("12! / 2^6")
        .isEqualTo(7_484_400);
  }

  @Test
  void statesThatDifferOnlyInTheSiteOfARacyWriteStayApart() {
    int[] words = new int[WORDS];
    Scenario scenario =
        Explored.scenario(
            () -> WORD.setOpaque(words, 0, 1),
            () -> {
              if ((int) WORD.getOpaque(words, 0) == 0) {
                count = 1;
              } else {
                count = words.length / WORDS;
              }
            },
            () -> WORD.setOpaque(words, 1, count));

    Exploration exploration =
        Explorer.explore(scenario, OPTIONS.withWorkers(1).withUnmergedSteps(0));

    assertThat(exploration.races()).hasSize(2);
  }

  @Test
  void statesThatDifferOnlyInTheSiteOfAReadThatMaySeeALaterWriteStayApart() {
    int[] words = new int[WORDS];
    Scenario scenario =
        Explored.scenario(
            () -> WORD.setOpaque(words, 0, 1),
            () -> {
              if ((int) WORD.getOpaque(words, 0) == 0) {
                int unused = (int) WORD.getOpaque(words, 1);
              } else {
                int unusedToo = (int) WORD.getOpaque(words, 1);
              }
              WORD.setOpaque(words, 2, 1);
            },
            () -> WORD.setOpaque(words, 1, 1 + (int) WORD.getOpaque(words, 2)));
    Options options = OPTIONS.withWorkers(1).withUnmergedSteps(0);

    assertThat(Explorer.explore(scenario, options).limits())
        .isNotEmpty()
        .hasSameElementsAs(
            Explorer.explore(scenario, options.without(Reduction.MERGED_STATES)).limits());
  }

  /** The CAS expects a reference that came through a final field, and finds one that did not. */
  @Test
  void readWaitsForACasThatComesOnlyBelowAMergedState() {
    Scenario scenario = readBeforeCas(token -> token);

    Exploration reduced = Explorer.explore(scenario, GENERATED);

    assertThat(reduced.effort().merged()).isPositive();
    assertThat(reduced.executions() + reduced.effort().merged())
        .isEqualTo(
            Explorer.explore(scenario, GENERATED.without(Reduction.MERGED_STATES)).executions());
  }

  @Test
  void readDoesNotWaitForACasThatCannotSucceed() {
    Exploration.Effort effort =
        Explorer.explore(readBeforeCas(token -> "absent"), GENERATED).effort();

    assertThat(effort.merged()).isPositive();
    assertThat(effort.deadEnds()).isZero();
  }

  /** The second actor reads the slot in either of two states, which merge straight afterwards. */
  private static Scenario readBeforeCas(UnaryOperator<Object> expected) {
    record Holder(Object token) {}
    int[] words = new int[WORDS];
    AtomicReference<Object> slot = new AtomicReference<>();
    AtomicReference<Holder> holder = new AtomicReference<>();
    return Explored.scenario(
        () -> {
          Object token = new Object();
          slot.set(token);
          holder.setOpaque(new Holder(token));
          WORD.setOpaque(words, 0, 1);
        },
        () -> {
          int seen = (int) WORD.getOpaque(words, 0);
          WORD.setOpaque(words, 1, 1);
          Object unused = slot.getOpaque();
          WORD.setOpaque(words, 2, seen);
        },
        () -> {
          Holder found = holder.getOpaque();
          if (found != null) {
            slot.compareAndSet(expected.apply(found.token), null);
          }
        });
  }

  private synchronized void add(int amount) {
    count += amount;
  }

  @Test
  void generatedProgramsKeepAllThatIsFound() {
    long first = Long.getLong("merging.seed", 0);
    int programs = Integer.getInteger("merging.programs", 24);
    int merged = 0;
    for (long seed = first; seed < first + programs; seed++) {
      List<Step[]> program = draw(new SplittableRandom(seed));
      // Equal states may differ in which of an increment's equivalent reads count as confirmed.
      Options options =
          has(program, Set.of(Kind.INCREMENT))
              ? GENERATED.without(Reduction.CONFIRMED_READS)
              : GENERATED;
      Findings whole = search(program, options.without(Reduction.MERGED_STATES));
      if (whole.ended) {
        Findings reduced = search(program, options.withWorkers(1 + (int) (seed % 2)));
        assertThat(reduced.all)
            .as("seed %d: %s", seed, program.stream().map(List::of).toList())
            .isEqualTo(whole.all);
        // Equal states may differ in whether an unlock tells of calls that all lockers know of.
        if (!has(program, Set.of(Kind.AWAIT_AND_LOCK))) {
          assertThat(reduced.executions + reduced.merged)
              .as("seed %d", seed)
              .isEqualTo(whole.executions);
        }
        merged += reduced.executions < whole.executions ? 1 : 0;
      }
    }
    assertThat(merged).as("programs in which states were merged").isGreaterThan(programs / 3);
  }

  /** A failed round can only add to the order of calls, which is a part of a history. */
  @Test
  void droppingFailedRoundsLosesNoHistory() {
    long first = Long.getLong("merging.seed", 0);
    int programs = Integer.getInteger("merging.programs", 100);
    Options options = GENERATED.withMostSteps(200_000);
    int compared = 0;
    for (long seed = first; compared < programs; seed++) {
      List<Step[]> program = draw(new SplittableRandom(seed));
      Findings reduced = has(program, LOOPS) ? search(program, options) : null;
      if (reduced != null && reduced.ended) {
        compared++;
        Findings unrolled =
            search(program, options.without(Reduction.IDLE_ROUNDS).withMostRounds(3));
        assertThat(unrolled.all.stream().filter(each -> each.startsWith("History")))
            .as("seed %d", seed)
            .allMatch(reduced.all::contains);
      }
    }
  }

  /** What one course of a segment fixes about the clock may keep other threads from a write. */
  @Test
  void postponingOnlyForAnnouncedWritesLosesNoTimedExecution() {
    long first = Long.getLong("merging.seed", 0);
    int programs = Integer.getInteger("merging.programs", 100);
    Options options = GENERATED.without(Reduction.MERGED_STATES).withMostSteps(200_000);
    int compared = 0;
    for (long seed = first; compared < programs; seed++) {
      List<Step[]> program = draw(new SplittableRandom(seed));
      Findings always =
          has(program, Set.copyOf(TIMED))
              ? search(program, options.without(Reduction.NEEDLESS_POSTPONEMENTS))
              : null;
      if (always != null && always.ended) {
        compared++;
        Findings reduced = search(program, options);
        assertThat(reduced.executions).as("seed %d", seed).isEqualTo(always.executions);
        // A dead end may keep a spin round, and note that its read could see a later write.
        assertThat(always.all.stream().filter(each -> !each.contains("load buffering")))
            .as("seed %d", seed)
            .allMatch(reduced.all::contains);
      }
    }
  }

  private static boolean has(List<Step[]> program, Set<Kind> kinds) {
    return program.stream().flatMap(Arrays::stream).anyMatch(step -> kinds.contains(step.kind));
  }

  /** Each program has a few kinds of step, so that they meet. */
  private static List<Step[]> draw(SplittableRandom random) {
    List<Kind> kinds = new ArrayList<>(List.of(Kind.GET_VOLATILE, Kind.SET_VOLATILE));
    kinds =
        random.nextInt(3) == 0 ? new ArrayList<>(List.of(Kind.GET_OPAQUE, Kind.SET_OPAQUE)) : kinds;
    kinds.addAll(List.copyOf(kinds));
    for (int more = random.nextInt(6); more > 0; more--) {
      kinds.add(Kind.values()[random.nextInt(Kind.values().length)]);
    }
    if (kinds.stream().anyMatch(TIMED::contains)) {
      kinds.addAll(TIMED);
    }
    int words = random.nextInt(2, WORDS + 1);
    int rarityOfLocks = random.nextBoolean() ? 3 : 100;
    int rarityOfCalls = random.nextBoolean() ? 3 : 100;
    int threads = random.nextInt(2, 5);
    List<Step[]> program = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      Step[] steps = new Step[12 / threads + random.nextInt(-1, 1)];
      for (int index = 0; index < steps.length; index++) {
        steps[index] =
            new Step(
                kinds.get(random.nextInt(kinds.size())),
                random.nextInt(words),
                random.nextInt(3),
                random.nextInt(steps.length) <= index,
                random.nextInt(rarityOfLocks) == 0,
                random.nextInt(rarityOfCalls) == 0);
      }
      program.add(steps);
    }
    return program;
  }

  private static Findings search(List<Step[]> program, Options options) {
    int[] words = new int[WORDS];
    AtomicLong stamp = new AtomicLong();
    Set<String> all = new TreeSet<>();
    Scenario scenario =
        Explored.scenario(
                program.stream()
                    .map(steps -> (Runnable) () -> run(steps, words, stamp))
                    .toArray(Runnable[]::new))
            .withArbiter(returning(() -> words[0]))
            .withJudge(
                history -> {
                  all.add(history.toString());
                  return Optional.empty();
                });
    Exploration exploration = Explorer.explore(scenario, options);
    // A sample may meet one hang at another place. The strongest model comes first.
    Set<Violation.Identity> violations = new HashSet<>();
    exploration.violations().stream()
        .filter(each -> violations.add(each.identity()))
        .forEach(each -> all.add(each.identity() + " " + each.reach()));
    exploration
        .races()
        .forEach(
            race ->
                all.add(
                    new TreeSet<>(List.of(race.first().toString(), race.second().toString()))
                        .toString()));
    exploration
        .limits()
        .forEach(limit -> all.add(limit.kind().isBlindSpot() ? limit.text() : limit.kind().name()));
    boolean ended =
        !exploration.hasLimit(Limit.Cause.BUDGET) && !exploration.hasLimit(Limit.Cause.LOOP);
    return new Findings(all, exploration.executions(), exploration.effort().merged(), ended);
  }

  private static void run(Step[] steps, int[] words, AtomicLong stamp) {
    long start = System.nanoTime();
    int result = 0;
    Calls.begin("call");
    for (Step step : steps) {
      int value;
      if (step.locked) {
        synchronized (words) {
          value = take(step, words, stamp, start);
        }
      } else {
        value = take(step, words, stamp, start);
      }
      result = step.kept ? 3 * result + value : result;
      if (step.endsCall) {
        Calls.end(result);
        Calls.begin("call");
        result = 0;
      }
    }
    Calls.end(result);
  }

  private static int take(Step step, int[] words, AtomicLong stamp, long start) {
    int word = step.word;
    int value = step.value;
    int found = 0;
    switch (step.kind) {
      case GET_VOLATILE -> found = (int) WORD.getVolatile(words, word);
      case SET_VOLATILE -> WORD.setVolatile(words, word, value);
      case GET_ACQUIRE -> found = (int) WORD.getAcquire(words, word);
      case SET_RELEASE -> WORD.setRelease(words, word, value);
      case GET_OPAQUE -> found = (int) WORD.getOpaque(words, word);
      case SET_OPAQUE -> WORD.setOpaque(words, word, value);
      case GET_PLAIN -> found = words[word];
      case SET_PLAIN -> words[word] = value;
      case CAS -> found = WORD.compareAndSet(words, word, value, (value + 1) % 3) ? 1 : 0;
      case SWAP -> found = (int) WORD.getAndSet(words, word, value);
      case RELAXED_CAS -> found = WORD.weakCompareAndSetPlain(words, word, 0, value) ? 1 : 0;
      case FULL_FENCE -> VarHandle.fullFence();
      case ACQUIRE_FENCE -> VarHandle.acquireFence();
      case RELEASE_FENCE -> VarHandle.releaseFence();
      case AWAIT -> {
        while ((int) WORD.getAcquire(words, word) == value) {}
      }
      case AWAIT_AND_LOOK -> {
        while ((int) WORD.getOpaque(words, word) == value) {
          int unused = (int) WORD.getAcquire(words, (word + 1) % 2);
        }
      }
      case AWAIT_AND_LOCK -> {
        while ((int) WORD.getOpaque(words, word) == value) {
          synchronized (words) {
          }
        }
      }
      case INCREMENT -> {
        do {
          found = (int) WORD.getAcquire(words, word);
        } while (!WORD.compareAndSet(words, word, found, (found + 1) % 3));
      }
      case NAP -> sleep();
      case IS_LATE -> found = isLate(System.nanoTime(), start, step) ? 1 : 0;
      case AWAIT_UNTIL_LATE -> {
        do {
          found = (int) WORD.getAcquire(words, word);
        } while (found == 0 && !isLate(System.nanoTime(), start, step));
      }
      case STAMP -> stamp.set(System.nanoTime());
      case IS_STAMP_LATE -> found = isLate(stamp.get(), start, step) ? 1 : 0;
      case AWAIT_IF_STAMP_IS_LATE -> {
        if (isLate(stamp.get(), start, step)) {
          while ((int) WORD.getAcquire(words, word) == 0) {}
        }
      }
    }
    return found;
  }

  private static boolean isLate(long time, long start, Step step) {
    return time != 0 && time - start > step.value * 900_000L;
  }

  private static void sleep() {
    try {
      Thread.sleep(1);
    } catch (InterruptedException nobodyInterrupts) {
      throw new IllegalStateException(nobodyInterrupts);
    }
  }
}
