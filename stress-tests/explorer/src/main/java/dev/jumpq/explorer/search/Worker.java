package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Pausing;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One thread of a search. It breaks off its systematic work now and then to sample, because depth
 * first is slow to change early decisions, and the search may never end. The first worker gives
 * half of those breaks to {@link Deepening}.
 */
final class Worker {
  private static final int STEPS_BETWEEN_CHECKS = 2_048;

  private static final int DEEPENING_STEPS = 256;
  private static final int EVENTS_PER_WEIGHT = 256;

  /** Most small searches end within this time, and need no samples. */
  private static final long UNSAMPLED_NANOS = 10_000_000;

  // The share of the time that sampling gets in each half of the budget.
  private static final double EARLY_SHARE = 0.1;
  private static final double LATE_SHARE = 0.5;

  /** Drawn even past the budget if no execution has ended, since loading classes takes time. */
  private static final int LAST_SAMPLES = 8;

  final Observations seen;
  final Tally systematic;
  final Tally sampled;

  private final SearchDriver search;
  private @Nullable Sampler sampler;
  private final boolean deepens;
  private @Nullable Deepening deepening;
  private long samplingOwed;

  /** How much more time deepening has had than sampling. */
  private long deepeningLead;

  private long steps;

  Worker(SearchDriver search, boolean deepens) {
    this.deepens = deepens;
    this.search = search;
    seen = new Observations(search.machine);
    systematic = new Tally(search.referee, search.findings);
    sampled = new Tally(search.referee, search.findings);
  }

  void run() throws InterruptedException {
    List<Integer> schedule = search.options.schedule();
    if (schedule != null) {
      Execution execution = newExecution(false);
      if (Schedule.follow(schedule, execution)) {
        sampled.record(execution);
      }
      return;
    } else if (search.options.pausing() != Pausing.NONE) {
      pauseAtEachStep();
    } else if (search.options.samplesOnly() > 0) {
      while (!search.mustStop() && sample()) {}
    } else {
      searchSystematically();
    }
    for (int i = 0; i < LAST_SAMPLES && search.endedEmpty(this); i++) {
      sample();
    }
  }

  /** The schedules are few, so the worker that gets the first task runs them all. */
  private void pauseAtEachStep() throws InterruptedException {
    if (search.tasks.take() != null
        && new Pauser(newExecution(false), systematic, search.options.pausing())
            .run(search::mustStop)) {
      search.tasks.finish();
    }
  }

  private void searchSystematically() throws InterruptedException {
    Execution execution = newExecution(false);
    Systematic driver =
        new Systematic(execution, systematic, search.tasks, Sleepers.of(newExecution(true)));
    while (!search.tasks.allFinished() && !search.mustStop()) {
      Tasks.Task task = search.tasks.take();
      if (task != null) {
        driver.begin(task);
        mergeIfDue(driver);
        for (long since = spent(); !driver.advance(STEPS_BETWEEN_CHECKS); ) {
          steps += weighed(STEPS_BETWEEN_CHECKS, execution.graph.size);
          if (search.mustStop()
              || systematic.executions >= search.options.mostExecutions()
              || (countsSteps() && steps >= search.options.mostSteps())) {
            return;
          }
          since = sampleInProportion(since);
          mergeIfDue(driver);
        }
        search.tasks.finish();
      }
    }
  }

  private void mergeIfDue(Systematic driver) {
    if (search.known != null && steps >= search.options.unmergedSteps()) {
      driver.mergeWith(search.known);
    }
  }

  /** A move takes longer in a long execution, and a bound on steps is to bound the time too. */
  private static long weighed(int moves, int events) {
    return moves * (1L + events / EVENTS_PER_WEIGHT);
  }

  private boolean countsSteps() {
    return search.options.mostSteps() > 0;
  }

  /** In steps if they bound the search, so that it repeats, and otherwise in nanoseconds. */
  private long spent() {
    return countsSteps() ? steps : search.elapsed();
  }

  private long sampleInProportion(long since) {
    long now = spent();
    long allowance = countsSteps() ? search.options.mostSteps() : search.budget;
    double share = now < allowance / 2 ? EARLY_SHARE : LATE_SHARE;
    samplingOwed +=
        !countsSteps() && now < UNSAMPLED_NANOS ? 0 : (long) ((now - since) * share / (1 - share));
    while (samplingOwed > 0 && !search.mustStop()) {
      boolean deepened = deepens && deepeningLead < 0 && deepen();
      if (!deepened) {
        sample();
      }
      long later = spent();
      deepeningLead += deepened ? later - now : now - later;
      samplingOwed -= later - now;
      now = later;
    }
    return now;
  }

  /** Says whether there was anything left to do. */
  private boolean deepen() {
    if (deepening == null) {
      deepening = new Deepening(newExecution(true), sampled);
    } else if (deepening.isFinished()) {
      return false;
    }
    deepening.advance(DEEPENING_STEPS);
    steps += DEEPENING_STEPS;
    return true;
  }

  OptionalInt completedBound() {
    return deepening == null ? OptionalInt.empty() : deepening.completed();
  }

  private boolean sample() {
    long number = search.samples.getAndIncrement();
    if (search.options.samplesOnly() > 0 && number >= search.options.samplesOnly()) {
      return false;
    } else if (sampler == null) {
      sampler = new Sampler(newExecution(true), sampled);
    }
    int moves =
        sampler.draw(search.options.seed() * 0x2545_F491_4F6C_DD1DL + number, search::isOverdue);
    steps += weighed(moves, moves);
    return true;
  }

  private Execution newExecution(boolean aside) {
    return new Execution(search.machine, seen, aside);
  }

  List<Tally> tallies(boolean withSamples) {
    List<Tally> tallies = new ArrayList<>(List.of(systematic));
    if (withSamples) {
      tallies.add(sampled);
    }
    return tallies;
  }
}
