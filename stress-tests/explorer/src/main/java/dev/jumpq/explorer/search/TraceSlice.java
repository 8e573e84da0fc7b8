package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Step.StepType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Picks the steps that lead to a violation. A thread is a function of what it reads, so the races
 * decide an execution: pairs of conflicting steps whose order no other steps imply.
 */
final class TraceSlice {
  /** A trace this short is read faster than its folds. */
  private static final int LONGEST_WHOLE = 12;

  private static final int MOST_RACES = 8;

  /** A stale read tells most of the story itself. */
  private static final int MOST_RACES_BESIDE_STALE = 4;

  private record Race(int earlier, int later) {}

  private final List<Step> steps;
  private final BitSet kept = new BitSet();

  /** The steps by which executors and futures pass work along, which are seldom at fault. */
  private final BitSet routine = new BitSet();

  private TraceSlice(List<Step> steps, boolean startsThreads) {
    this.steps = steps;
    IntStream.range(0, startsThreads ? steps.size() : 0)
        .filter(index -> isRoutine(steps.get(index)))
        .forEach(routine::set);
  }

  private static boolean isRoutine(Step step) {
    List<Frame> stack = step.site().stack();
    for (int depth = 0; depth < stack.size() && stack.get(depth).inJdk(); depth++) {
      Class<?> owner = stack.get(depth).owner().getNestHost();
      if (Executor.class.isAssignableFrom(owner) || Future.class.isAssignableFrom(owner)) {
        // A task may be a reference to one of the JDK's methods.
        return depth == 0 || !stack.get(depth).method().equals("run");
      }
    }
    return false;
  }

  /** The steps, with all but the slice folded. {@code results} are known to belong to it. */
  static List<Step> fold(List<Step> steps, BitSet results, boolean startsThreads) {
    if (steps.size() <= LONGEST_WHOLE) {
      return steps;
    }
    TraceSlice slice = new TraceSlice(steps, startsThreads);
    slice.keepMishaps();
    slice.keepRaces();
    slice.kept.or(results);
    slice.keepSources();
    slice.keepCalls();
    return IntStream.range(0, steps.size())
        .mapToObj(
            index -> slice.kept.get(index) ? steps.get(index) : steps.get(index).withFolded(true))
        .toList();
  }

  /** Of many races, those far from what went wrong only set the stage. */
  private void keepRaces() {
    int[] mishaps = kept.isEmpty() ? new int[] {steps.size()} : kept.stream().toArray();
    races().stream()
        .filter(race -> !routine.get(race.later))
        .sorted(Comparator.comparingInt(race -> distance(race, mishaps)))
        .limit(steps.stream().anyMatch(Step::stale) ? MOST_RACES_BESIDE_STALE : MOST_RACES)
        .forEach(
            race -> {
              kept.set(race.earlier);
              kept.set(race.later);
              keepOverwrittenRead(race.earlier);
              keepOverwrittenRead(race.later);
            });
  }

  /** A lost update shows only with both halves of each thread's increment. */
  private void keepOverwrittenRead(int write) {
    Step step = steps.get(write);
    for (int index = write - 1; index >= 0 && step.kind() == StepType.WRITE; index--) {
      Step earlier = steps.get(index);
      if (earlier.thread() == step.thread()) {
        if (earlier.kind() == StepType.READ && earlier.location().equals(step.location())) {
          kept.set(index);
        }
        return;
      }
    }
  }

  private static int distance(Race race, int[] mishaps) {
    return Arrays.stream(mishaps)
        .map(mishap -> Math.min(Math.abs(race.earlier - mishap), Math.abs(race.later - mishap)))
        .min()
        .orElseThrow();
  }

  private List<Race> races() {
    List<Race> races = new ArrayList<>();
    int threads = steps.stream().mapToInt(Step::thread).max().orElse(0) + 1;
    // A step's clock has, for each thread, one more than the latest step that must precede it.
    int[][] clocks = new int[steps.size()][];
    int[][] latest = new int[threads][threads];
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      int[] clock = latest[step.thread()].clone();
      clock[step.thread()] = index + 1;
      for (int earlier = index - 1; earlier >= 0 && !step.location().isEmpty(); earlier--) {
        if (clock[steps.get(earlier).thread()] <= earlier && conflicts(earlier, step)) {
          races.add(new Race(earlier, index));
          Event.join(clock, clocks[earlier]);
        }
      }
      clocks[index] = clock;
      latest[step.thread()] = clock;
    }
    return races;
  }

  private boolean conflicts(int earlier, Step later) {
    return later.readsFrom() == earlier
        || (later.kind() != StepType.READ
            && later.kind() != StepType.STUCK
            && steps.get(earlier).location().equals(later.location()));
  }

  /** Keeps stale reads, injected faults, and each bad end with the read that led to it. */
  private void keepMishaps() {
    // A loop may miss one write many times.
    Set<List<Object>> misses = new HashSet<>();
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      boolean tells = !routine.get(index);
      if (tells && step.stale() && misses.add(List.of(step.thread(), step.site(), step.missed()))) {
        kept.set(index);
        kept.set(step.missed());
      } else if (tells && step.kind() == StepType.NOTE) {
        kept.set(index);
      } else if (step.kind() == StepType.THROW || step.kind() == StepType.STUCK) {
        kept.set(index);
        keepLastRead(step.thread(), tells ? index : 0);
      }
    }
  }

  private void keepLastRead(int thread, int before) {
    for (int index = before - 1; index >= 0; index--) {
      Step step = steps.get(index);
      if (step.thread() == thread && step.readsFrom() != Step.NONE) {
        kept.set(index);
        return;
      }
    }
  }

  private void keepSources() {
    for (int index : kept.stream().toArray()) {
      Step step = steps.get(index);
      if (step.readsFrom() >= 0 && steps.get(step.readsFrom()).thread() != step.thread()) {
        kept.set(step.readsFrom());
      }
    }
  }

  /** Keeps the start and the end of each call that holds a kept step. */
  private void keepCalls() {
    for (int start = 0; start < steps.size(); start++) {
      if (steps.get(start).kind() == StepType.CALL) {
        int thread = steps.get(start).thread();
        boolean holdsKept = false;
        int end = start + 1;
        for (; end < steps.size(); end++) {
          if (steps.get(end).thread() == thread) {
            holdsKept |= kept.get(end);
            if (steps.get(end).endsCall()) {
              break;
            }
          }
        }
        if (holdsKept) {
          kept.set(start);
          kept.set(end);
        }
      }
    }
  }
}
