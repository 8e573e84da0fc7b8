package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.lincheck.FailedRun.Cause;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Trace;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.execution.ResultWithClock;
import org.jetbrains.kotlinx.lincheck.strategy.IncorrectResultsFailure;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedDeadlockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedLivelockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.Strategy;
import org.jetbrains.kotlinx.lincheck.strategy.StrategyKt;
import org.jetbrains.kotlinx.lincheck.strategy.TimeoutFailure;
import org.jetbrains.kotlinx.lincheck.trace.TracePoint;
import org.jetbrains.kotlinx.lincheck.util.ExceptionResult;
import org.jetbrains.kotlinx.lincheck.util.LincheckResult;
import org.jetbrains.kotlinx.lincheck.util.ValueResult;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.jetbrains.lincheck.util.AnalysisSectionsKt;
import org.jspecify.annotations.Nullable;

/**
 * One script under one of Lincheck's strategies, run by run. Lincheck's own loop can neither stop
 * at a deadline nor say how far it got.
 */
final class Runs implements AutoCloseable {
  /** The method of {@link Driver} that makes a script's calls. */
  static final String CALL = "call";

  /** Rounds of one loop before it counts as endless. Lincheck's 50 would accuse a counted spin. */
  private static final int LOOP_BOUND = 2000;

  /** Nested calls of one method before they count as endless. A thread's stack holds that many. */
  private static final int RECURSION_BOUND = 200;

  private final Engine engine;
  private final Script script;
  private final Subject subject;
  private final ExecutionScenario scenario;
  private final Strategy strategy;
  private final Thread consumer;

  /** How many of Lincheck's actors stand for one call: 2 with a {@link Driver#pause} after each. */
  private final int stride;

  private final Set<List<Call>> allowed = new HashSet<>();
  private long count;
  private boolean exhausted;
  private boolean abandoned;

  /** The seed orders the interleavings that have the same number of switches. */
  Runs(Engine engine, Script script, Subject subject, long seed)
      throws ReflectiveOperationException, IOException {
    Agent.prepare(engine, subject);
    boolean model = engine == Engine.MODEL;
    this.engine = engine;
    this.script = script;
    this.subject = subject;
    this.stride = model ? 2 : 1;
    this.scenario = scenario(script, model);
    Options<?, ?> options =
        model
            ? new ModelCheckingOptions().loopBound(LOOP_BOUND).recursionBound(RECURSION_BOUND)
            : new StressOptions();
    LincheckInternals.setTimeout(options, engine.timeout);
    this.strategy =
        options.createTestConfigurations(Driver.class).createStrategy(Driver.class, scenario, null);
    this.consumer = LincheckInternals.firstThread(strategy);
    if (model) {
      LincheckInternals.steer(strategy, new ModelledParking(), seed);
    }
  }

  private static ExecutionScenario scenario(Script script, boolean pauses)
      throws NoSuchMethodException {
    List<List<Actor>> threads = new ArrayList<>();
    for (List<Operation> operations : script.threads()) {
      threads.add(actors(operations, pauses));
    }
    return new ExecutionScenario(List.of(), threads, actors(script.afterwards(), false), null);
  }

  private static List<Actor> actors(List<Operation> operations, boolean pauses)
      throws NoSuchMethodException {
    Method call = Driver.class.getMethod(CALL, Driver.Action.class);
    List<Actor> actors = new ArrayList<>();
    for (Operation operation : operations) {
      if (pauses && !actors.isEmpty()) {
        actors.add(new Actor(Driver.class.getMethod("pause"), List.of()));
      }
      actors.add(new Actor(call, List.of(new Driver.Action(operation))));
    }
    return actors;
  }

  /** Runs the script once more, unless the model checker has no interleaving left. */
  @Nullable FailedRun next() throws InterruptedException {
    exhausted = !strategy.nextInvocation();
    if (exhausted) {
      return null;
    }
    Driver.prepare(script.start(), consumer);
    LincheckFailure failure =
        StrategyKt.verify(
            strategy, scenario, strategy.runInvocation(), (unused, results) -> allows(results));
    abandoned = failure != null && isBlameless(failure);
    if (abandoned) {
      return null;
    }
    count++;
    return failure == null ? null : failedRun(failure);
  }

  boolean canGoOn() {
    return !exhausted && !abandoned;
  }

  /** Whether a run met the engine's {@link Engine#obstacle}. */
  boolean abandoned() {
    return abandoned;
  }

  long count() {
    return count;
  }

  /** The distinct histories that the specification allowed. */
  Set<List<Call>> allowed() {
    return allowed;
  }

  private boolean allows(ExecutionResult results) {
    List<Call> history = history(results);
    return allowed.contains(history) || (script.allows(subject, history) && allowed.add(history));
  }

  private List<Call> history(ExecutionResult results) {
    List<Call> history = new ArrayList<>();
    List<List<Operation>> threads = script.threads();
    for (int thread = 0; thread < threads.size(); thread++) {
      for (int index = 0; index < threads.get(thread).size(); index++) {
        ResultWithClock ended =
            results.getParallelResultsWithClock().get(thread).get(index * stride);
        List<Integer> after =
            IntStream.of(ended.getClockOnStart().getClock())
                .mapToObj(actors -> (actors + stride - 1) / stride)
                .toList();
        add(history, thread, index, threads.get(thread).get(index), ended.getResult(), after);
      }
    }
    List<Integer> all = threads.stream().map(List::size).toList();
    List<Operation> afterwards = script.afterwards();
    for (int i = 0; i < afterwards.size(); i++) {
      add(history, 0, all.get(0) + i, afterwards.get(i), results.getPostResults().get(i), all);
    }
    return history;
  }

  private static void add(
      List<Call> history,
      int thread,
      int index,
      Operation operation,
      @Nullable LincheckResult result,
      List<Integer> after) {
    if (result instanceof ValueResult returned) {
      history.add(new Call(thread, index, operation, returned.getValue(), after));
    } else if (result instanceof ExceptionResult thrown && !isAbort(thrown.getThrowable())) {
      history.add(new Call(thread, index, operation, thrown.getThrowable(), after));
    }
  }

  /** How Lincheck ends a thread that is stuck. */
  private static boolean isAbort(Throwable thrown) {
    return AnalysisSectionsKt.isLincheckInternalException(thrown);
  }

  private boolean isBlameless(LincheckFailure failure) throws InterruptedException {
    return engine == Engine.STRESS
        ? failure instanceof TimeoutFailure && !Stacks.someThreadStaysIn(subject)
        : failure instanceof ManagedLivelockFailure
            && ModelCheckerTrace.spinsOnClock(points(failure));
  }

  private static List<TracePoint> points(LincheckFailure failure) {
    return failure.getTrace() == null ? List.of() : failure.getTrace().getTrace();
  }

  private FailedRun failedRun(LincheckFailure failure) {
    List<Call> history = history(failure.getResults());
    List<Throwable> thrown =
        history.stream()
            .map(Call::result)
            .filter(Throwable.class::isInstance)
            .map(Throwable.class::cast)
            .toList();
    Cause cause = cause(failure, thrown);
    for (Throwable each : thrown) {
      if (cause != Cause.TOOL_ERROR && Stacks.linkFailure(each).isPresent()) {
        throw new IllegalStateException("the queue's classes do not link", each);
      }
    }
    String details =
        switch (cause) {
          case TOOL_ERROR -> failure.toString();
          case TIMED_OUT -> Stacks.ofAllThreads(subject);
          default -> thrown.stream().map(Stacks::of).collect(Collectors.joining("\n"));
        };
    List<Trace.Step> steps = ModelCheckerTrace.of(points(failure), script.withAfterwards());
    return new FailedRun(cause, script, history, steps, details);
  }

  private Cause cause(LincheckFailure failure, List<Throwable> thrown) {
    if (thrown.stream().anyMatch(Runs::cameFromLincheck)) {
      return Cause.TOOL_ERROR;
    }
    if (failure instanceof IncorrectResultsFailure) {
      return thrown.isEmpty() ? Cause.WRONG_RESULTS : Cause.THREW;
    }
    if (failure instanceof ManagedDeadlockFailure || failure instanceof ManagedLivelockFailure) {
      return Cause.STUCK;
    }
    return failure instanceof TimeoutFailure && engine == Engine.STRESS
        ? Cause.TIMED_OUT
        : Cause.TOOL_ERROR;
  }

  /** Lincheck's hooks run inside the subject's methods, and what they throw passes through them. */
  private static boolean cameFromLincheck(Throwable thrown) {
    return thrown instanceof VerifyError
        || Arrays.stream(thrown.getStackTrace())
            .map(StackTraceElement::getClassName)
            .takeWhile(name -> !name.equals(Driver.class.getName()))
            .anyMatch(name -> name.contains(".lincheck.") && !name.startsWith("dev.jumpq."));
  }

  @Override
  public void close() {
    strategy.close();
  }
}
