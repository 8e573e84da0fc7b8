package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.returning;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Violation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A generated program whose threads record calls. It forgets most of what it reads, so that its
 * states recur.
 */
record CallProgram(List<Step[]> actors) {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int WORDS = 3;
  static final List<Kind> TIMED =
      List.of(
          Kind.NAP,
          Kind.IS_LATE,
          Kind.AWAIT_UNTIL_LATE,
          Kind.STAMP,
          Kind.IS_STAMP_LATE,
          Kind.AWAIT_UNTIL_STAMP_IS_LATE);

  enum Kind {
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
    AWAIT_BY_SWAP,
    INCREMENT,
    NAP,
    IS_LATE,
    AWAIT_UNTIL_LATE,
    STAMP,
    IS_STAMP_LATE,
    AWAIT_UNTIL_STAMP_IS_LATE
  }

  /**
   * @param conditional whether it is left out unless the step before it found 0
   * @param kept whether its value becomes a part of the call's result
   * @param endsCall whether the next step begins another call
   */
  record Step(
      Kind kind,
      int word,
      int value,
      boolean conditional,
      boolean kept,
      boolean locked,
      boolean endsCall) {}

  record Findings(Set<String> all, long executions, long merged, boolean ended) {}

  boolean has(Collection<Kind> kinds) {
    return actors.stream().flatMap(Arrays::stream).anyMatch(step -> kinds.contains(step.kind));
  }

  @Override
  public String toString() {
    return actors.stream().map(List::of).toList().toString();
  }

  /** Each program has a few kinds of step, so that they meet. */
  static CallProgram draw(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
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
    int rarityOfConditions = random.nextBoolean() ? 2 : 100;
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
                random.nextInt(rarityOfConditions) == 0,
                random.nextInt(steps.length) <= index,
                random.nextInt(rarityOfLocks) == 0,
                random.nextInt(rarityOfCalls) == 0);
      }
      program.add(steps);
    }
    return new CallProgram(program);
  }

  Findings search(Options options) {
    int[] words = new int[WORDS];
    AtomicLong stamp = new AtomicLong();
    Set<String> all = new TreeSet<>();
    Scenario scenario =
        Explored.scenario(
                actors.stream()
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
    int value = 0;
    Calls.begin("call");
    for (Step step : steps) {
      if (step.conditional && value != 0) {
        value = 0;
      } else if (step.locked) {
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
      case AWAIT_BY_SWAP -> {
        while ((int) WORD.getAndSet(words, word, value) == value) {}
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
      case AWAIT_UNTIL_STAMP_IS_LATE -> {
        while ((int) WORD.getAcquire(words, word) == 0 && !isLate(stamp.get(), start, step)) {}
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
