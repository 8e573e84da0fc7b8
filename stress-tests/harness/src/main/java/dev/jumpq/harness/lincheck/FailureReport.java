package dev.jumpq.harness.lincheck;

import static java.util.stream.Collectors.joining;

import dev.jumpq.harness.lincheck.FailedRun.Cause;
import dev.jumpq.harness.spec.Anomaly;
import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Clue.ClueType;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts a failure into the words and columns of a report. */
record FailureReport(FailedRun failure, Subject subject) {
  private static final Set<QueueMethod> BASIC = Set.of(QueueMethod.OFFER, QueueMethod.POLL);

  Check.Builder addTo(Check.Builder check) {
    if (failure.cause() == Cause.TOOL_ERROR) {
      return check.inconclusive("Lincheck broke down on " + scenario()).details(failure.details());
    }
    check.fail(headline() + " " + scenario()).details(failure.details()).symptom(symptom());
    if (failure.script().operations().map(Operation::kind).allMatch(BASIC::contains)) {
      check.clue(ClueType.BASIC_USE, "");
    }
    List<String> threads = failure.script().threadNames();
    check.trace(new Trace("The calls and their results, from: " + start(), threads, results()));
    return failure.steps().isEmpty()
        ? check
        : check.trace(new Trace("The interleaving", threads, failure.steps()));
  }

  /** A wrong result is known by its anomaly, and a hang or an exception by the script's methods. */
  private Symptom symptom() {
    String methods =
        failure
            .script()
            .operations()
            .map(each -> each.kind().name())
            .distinct()
            .sorted()
            .collect(joining(", "));
    String thrown =
        failure.history().stream()
            .map(Call::result)
            .filter(Throwable.class::isInstance)
            .map(result -> result.getClass().getName())
            .collect(joining(", "));
    return switch (failure.cause()) {
      case WRONG_RESULTS ->
          Symptom.of(
              SymptomType.WRONG_RESULT,
              Anomaly.of(failure.script().start().model(subject), failure.history()).name());
      case THREW -> new Symptom(SymptomType.EXCEPTION, thrown, methods);
      default -> new Symptom(SymptomType.HANG, "", methods);
    };
  }

  private String headline() {
    return switch (failure.cause()) {
      case WRONG_RESULTS -> "not linearizable";
      case THREW -> "the queue threw";
      default -> "hang";
    };
  }

  private String start() {
    return failure.script().start().describe(subject);
  }

  /** Such as "(capacity 4, empty): poll() = null | offer(1) = true; then pollAll() = []". */
  private String scenario() {
    Script script = failure.script();
    String racing =
        IntStream.range(0, script.threads().size())
            .mapToObj(thread -> line(thread, 0, script.threads().get(thread)))
            .filter(line -> !line.isEmpty())
            .collect(joining(" | "));
    String then = "; then " + line(0, script.threads().get(0).size(), script.afterwards());
    return "(%s): %s%s".formatted(start(), racing, raceEnded() ? then : "");
  }

  private boolean raceEnded() {
    return failure.history().size() >= failure.script().operations().count();
  }

  /** A thread's calls from its {@code first}, up to one that never returned. */
  private String line(int thread, int first, List<Operation> operations) {
    List<Call> ended = endedIn(thread);
    List<String> calls = new ArrayList<>();
    for (int index = first; index <= ended.size() && index < first + operations.size(); index++) {
      calls.add(
          index < ended.size() ? text(ended.get(index)) : hung(operations.get(index - first)));
    }
    return String.join(", ", calls);
  }

  private List<Call> endedIn(int thread) {
    return failure.history().stream().filter(call -> call.thread() == thread).toList();
  }

  /** A call comes after those that are known to have ended before it began. */
  private List<Trace.Step> results() {
    List<Trace.Step> rows = new ArrayList<>();
    failure.history().stream()
        .sorted(Comparator.comparingInt(FailureReport::predecessors))
        .forEach(call -> rows.add(Trace.Step.of(call.thread(), text(call))));
    List<List<Operation>> threads = failure.script().withAfterwards();
    for (int thread = 0; thread < threads.size(); thread++) {
      int next = endedIn(thread).size();
      if (next < (raceEnded() ? threads : failure.script().threads()).get(thread).size()) {
        rows.add(Trace.Step.highlighted(thread, hung(threads.get(thread).get(next))));
      }
    }
    return rows;
  }

  private static int predecessors(Call call) {
    return IntStream.range(0, call.after().size())
        .map(thread -> thread == call.thread() ? call.index() : call.after().get(thread))
        .sum();
  }

  private static String text(Call call) {
    return call.result() instanceof Throwable thrown
        ? call.operation() + " throws " + thrown.getClass().getSimpleName()
        : call.operation() + " = " + call.result();
  }

  private static String hung(Operation operation) {
    return operation + " never returns";
  }
}
