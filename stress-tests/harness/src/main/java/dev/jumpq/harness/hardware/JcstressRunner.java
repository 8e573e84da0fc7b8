package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.Outcome;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.TestGrading;
import org.openjdk.jcstress.infra.runners.CounterThread;
import org.openjdk.jcstress.infra.runners.ForkedTestConfig;
import org.openjdk.jcstress.infra.runners.Runner;
import org.openjdk.jcstress.infra.runners.SpinLoopStyle;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.util.Counter;
import org.openjdk.jcstress.vm.CompileMode;

/**
 * Drives the runner that jcstress generated for a test, in this JVM, and has jcstress grade the
 * counts. jcstress's own driver would spend a small budget on probing and forking JVMs.
 */
final class JcstressRunner {
  /** Actors meet at the start of each stride and then drift apart, so short strides race most. */
  private static final int STRIDE_SIZE = 16;

  private static final int STRIDE_COUNT = 64;

  /**
   * On a busy machine each wake-up can take a time slice, and a long iteration looks like a hang.
   */
  private static final int STRIDE_COUNT_IF_WAITING = 8;

  private static final long SHORTEST_ITERATION_MILLIS = 5;
  private static final long LONGEST_ITERATION_MILLIS = 200;
  private static final long ITERATIONS = 8;
  private static final long JOIN_MILLIS = 10;

  private final TestResult result = new TestResult(Status.NORMAL);
  private final Runner<?> runner;

  /** Cuts {@code time} into several iterations, each with new threads. */
  JcstressRunner(LitmusTest litmus, Duration time) throws ReflectiveOperationException {
    TestInfo test = litmus.info();
    long millis = Math.max(SHORTEST_ITERATION_MILLIS, time.toMillis() / ITERATIONS);
    TestConfig config =
        new TestConfig(
            options(
                (int) Math.min(millis, LONGEST_ITERATION_MILLIS),
                litmus.waits() ? STRIDE_COUNT_IF_WAITING : STRIDE_COUNT),
            test,
            0,
            List.of(),
            CompileMode.UNIFIED,
            new SchedulingClass(AffinityMode.NONE, test.threads(), null));
    result.setConfig(config);
    runner =
        (Runner<?>)
            LitmusTest.load(test.generatedRunner())
                .getConstructor(ForkedTestConfig.class)
                .newInstance(new ForkedTestConfig(config));
  }

  /** Overrides and not {@code parse}, which burns the CPUs for a second to count them. */
  private static Options options(int iterationMillis, int strides) {
    return new Options(new String[0]) {
      @Override
      public int getTime() {
        return iterationMillis;
      }

      @Override
      public int getStrideSize() {
        return STRIDE_SIZE;
      }

      @Override
      public int getStrideCount() {
        return strides;
      }

      @Override
      public SpinLoopStyle getSpinStyle() {
        return SpinLoopStyle.THREAD_SPIN_WAIT;
      }

      @Override
      public int getMaxFootprintMb() {
        return 0;
      }
    };
  }

  /**
   * Adds one iteration's samples.
   *
   * @throws InvocationTargetException with what an actor threw; the other actors then never end
   */
  void runIteration() throws InterruptedException, InvocationTargetException {
    List<CounterThread<?>> running = new ArrayList<>(runner.internalRun());
    while (!running.isEmpty()) {
      CounterThread<?> actor = running.remove(0);
      actor.join(JOIN_MILLIS);
      if (actor.isAlive()) {
        running.add(actor);
      } else if (actor.throwable() != null) {
        throw new InvocationTargetException(actor.throwable());
      } else {
        add(actor.result());
      }
    }
  }

  private <R> void add(Counter<R> counts) {
    counts.elementSet().forEach(state -> result.addState(state.toString(), counts.count(state)));
  }

  /** What has been seen so far, and the declared outcomes that have not. */
  List<Outcome> outcomes() {
    return TestGrading.grade(result).gradingResults.values().stream()
        .map(o -> new Outcome(o.id, Expect.valueOf(o.expect.name()), o.count, o.description))
        .toList();
  }
}
