package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.runners.CounterThread;
import org.openjdk.jcstress.infra.runners.ForkedTestConfig;
import org.openjdk.jcstress.infra.runners.Runner;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.vm.CompileMode;

/**
 * Drives the runner that jcstress generated for a test, in this JVM. jcstress's own driver would
 * spend a small budget on probing and forking JVMs.
 */
final class JcstressRunner {
  private static final long SHORTEST_ITERATION_MILLIS = 5;
  private static final long LONGEST_ITERATION_MILLIS = 200;
  private static final long ITERATIONS = 8;
  private static final long JOIN_MILLIS = 10;

  private final Runner<?> runner;

  /** Cuts {@code time} into several iterations, each with new threads. */
  JcstressRunner(LitmusTest litmus, Duration time) throws ReflectiveOperationException {
    TestInfo test = litmus.info();
    long millis = Math.max(SHORTEST_ITERATION_MILLIS, time.toMillis() / ITERATIONS);
    TestConfig config = config(litmus, Math.min(millis, LONGEST_ITERATION_MILLIS));
    runner =
        (Runner<?>)
            LitmusTest.load(test.generatedRunner())
                .getConstructor(ForkedTestConfig.class)
                .newInstance(new ForkedTestConfig(config));
  }

  static TestConfig config(LitmusTest litmus, long iterationMillis) {
    return new TestConfig(
        new IterationOptions(litmus, iterationMillis),
        litmus.info(),
        0,
        List.of(),
        CompileMode.UNIFIED,
        new SchedulingClass(AffinityMode.NONE, litmus.actors(), null));
  }

  /**
   * Adds one iteration's samples.
   *
   * @throws InvocationTargetException with what an actor threw; the other actors then never end
   */
  void runIteration(OutcomeTally tally) throws InterruptedException, InvocationTargetException {
    List<CounterThread<?>> running = new ArrayList<>(runner.internalRun());
    while (!running.isEmpty()) {
      CounterThread<?> actor = running.remove(0);
      actor.join(JOIN_MILLIS);
      if (actor.isAlive()) {
        running.add(actor);
      } else if (actor.throwable() != null) {
        throw new InvocationTargetException(actor.throwable());
      } else {
        tally.add(actor.result());
      }
    }
  }
}
