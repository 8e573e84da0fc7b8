package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.spec.Operation;
import dev.jumpq.reports.model.Trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jetbrains.kotlinx.lincheck.trace.CodeLocationTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.MethodCallTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.MethodReturnTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.MonitorEnterTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.MonitorExitTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.NotifyTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.ParkTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.ReadTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.TracePoint;
import org.jetbrains.kotlinx.lincheck.trace.UnparkTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.WaitTracePoint;
import org.jetbrains.kotlinx.lincheck.trace.WriteTracePoint;
import org.jspecify.annotations.Nullable;

/** The model checker's trace, cut down to the script's calls and their shared accesses. */
final class ModelCheckerTrace {
  private static final Pattern ATOMIC_CLASS =
      Pattern.compile(".*\\.(VarHandle|Unsafe|concurrent\\.atomic\\.\\w+)");
  private static final Pattern CLOCK = Pattern.compile("nanoTime|currentTimeMillis");
  private static final Map<Class<?>, String> WORDS =
      Map.of(
          MonitorEnterTracePoint.class, "lock",
          MonitorExitTracePoint.class, "unlock",
          WaitTracePoint.class, "wait",
          NotifyTracePoint.class, "notify",
          ParkTracePoint.class, "park",
          UnparkTracePoint.class, "unpark");

  /** How often one call shows the same access before it is taken for a spin. */
  private static final int MOST_REPEATS = 3;

  private static final int MOST_ACCESSES_OF_A_CALL = 200;

  private final List<List<Operation>> threads;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Integer, OpenCall> open = new HashMap<>();
  private final int[] begun;

  private static final class OpenCall {
    final Map<Step, Integer> repeats = new HashMap<>();
    boolean abridged;
  }

  private ModelCheckerTrace(List<List<Operation>> threads) {
    this.threads = threads;
    this.begun = new int[threads.size()];
  }

  /** Takes all calls of each thread, the consumer's last ones included. */
  static List<Step> of(List<TracePoint> points, List<List<Operation>> threads) {
    ModelCheckerTrace interleaving = new ModelCheckerTrace(threads);
    points.forEach(interleaving::add);
    interleaving.open.keySet().stream()
        .sorted()
        .forEach(thread -> interleaving.steps.add(Step.highlighted(thread, "never returns")));
    return interleaving.steps;
  }

  /** Whether the endless loop that fills this trace reads the clock, which Lincheck has stopped. */
  static boolean spinsOnClock(List<TracePoint> points) {
    return points.subList(points.size() / 2, points.size()).stream()
        .anyMatch(
            point ->
                point instanceof MethodCallTracePoint call
                    && call.getClassName().equals(System.class.getName())
                    && CLOCK.matcher(call.getMethodName()).matches());
  }

  private void add(TracePoint point) {
    int thread = point.getIThread();
    if (point instanceof MethodCallTracePoint call && isScriptCall(call)) {
      steps.add(Step.of(thread, "call " + threads.get(thread).get(begun[thread]++)));
      open.put(thread, new OpenCall());
    } else if (point instanceof MethodReturnTracePoint end
        && isScriptCall(LincheckInternals.callOf(end))) {
      String result = LincheckInternals.callOf(end).getReturnedValue().getResultRepresentation();
      steps.add(Step.of(thread, "return " + result.replaceFirst(" #-1$", "")));
      open.remove(thread);
    } else if (point instanceof CodeLocationTracePoint located) {
      OpenCall call = open.get(thread);
      String text = describe(located);
      if (call != null && text != null) {
        StackTraceElement place = located.getStackTraceElement();
        addAccess(
            call, Step.at(thread, text, place.getFileName() + ":" + place.getLineNumber(), 1));
      }
    }
  }

  private void addAccess(OpenCall call, Step access) {
    if (call.repeats.merge(access, 1, Integer::sum) <= MOST_REPEATS
        && call.repeats.size() <= MOST_ACCESSES_OF_A_CALL) {
      steps.add(access);
    } else if (!call.abridged) {
      call.abridged = true;
      steps.add(Step.at(access.thread(), "(further repeats are left out)", "", 1));
    }
  }

  private static boolean isScriptCall(MethodCallTracePoint call) {
    return call.isActor() && call.getMethodName().equals(Runs.CALL);
  }

  private static @Nullable String describe(CodeLocationTracePoint point) {
    if (point instanceof ReadTracePoint) {
      return "read " + LincheckInternals.text(point).replace('\u279c', '=');
    }
    if (point instanceof WriteTracePoint) {
      return "write " + LincheckInternals.text(point);
    }
    if (point instanceof MethodCallTracePoint call) {
      return ATOMIC_CLASS.matcher(call.getClassName()).matches()
          ? LincheckInternals.text(point)
          : null;
    }
    return WORDS.get(point.getClass());
  }
}
