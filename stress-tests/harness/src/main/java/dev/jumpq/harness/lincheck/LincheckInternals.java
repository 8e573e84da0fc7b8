package dev.jumpq.harness.lincheck;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kotlin.random.RandomKt;
import org.jetbrains.kotlinx.lincheck.runner.ExecutionScenarioRunner;
import org.jetbrains.kotlinx.lincheck.strategy.Strategy;
import org.jetbrains.kotlinx.lincheck.strategy.managed.ParkingTracker;
import org.jetbrains.kotlinx.lincheck.trace.MethodCallTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.MethodReturnTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.TracePoint;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.util.ClassCache;

/**
 * Every use of a member that Lincheck keeps private or internal. Its supported API cannot stop at a
 * deadline, take a seed, say how far it got, or see classes in another loader.
 */
final class LincheckInternals {
  private LincheckInternals() {}

  static void setTimeout(Options<?, ?> options, Duration ofOneRun) {
    options.invocationTimeout$lincheck(ofOneRun.toMillis());
  }

  static Thread firstThread(Strategy strategy) {
    // Their class is in the agent's jar, which the compiler cannot see.
    List<?> threads =
        ((ExecutionScenarioRunner) strategy.getRunner$lincheck()).getScenarioThreads();
    return (Thread) threads.get(0);
  }

  static void steer(Strategy modelChecker, ParkingTracker parking, long seed)
      throws ReflectiveOperationException {
    field(modelChecker.getClass(), "parkingTracker").set(modelChecker, parking);
    field(modelChecker.getClass(), "generationRandom").set(modelChecker, RandomKt.Random(seed));
  }

  /** The table in which Lincheck looks up a class by its name. */
  @SuppressWarnings("unchecked") // Its declared type.
  static Map<String, Class<?>> classesByName() throws ReflectiveOperationException {
    return (Map<String, Class<?>>)
        Objects.requireNonNull(field(ClassCache.class, "cache").get(null));
  }

  static MethodCallTracePoint callOf(MethodReturnTracePoint end) {
    return end.getMethodTracePoint$lincheck();
  }

  static String text(TracePoint point) {
    return point.toString$lincheck(/* withLocation= */ false, /* withValues= */ true);
  }

  static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(
          "this Lincheck has no %s.%s, on which LincheckInternals relies"
              .formatted(owner.getName(), name),
          e);
    }
  }
}
