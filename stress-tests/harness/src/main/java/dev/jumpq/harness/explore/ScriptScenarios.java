package dev.jumpq.harness.explore;

import dev.jumpq.explorer.Calls;
import dev.jumpq.explorer.History;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.subject.Extras;
import dev.jumpq.harness.subject.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Scripts as scenarios, judged by the specification with happens-before as the order. */
public final class ScriptScenarios {
  private static final Pattern NUMBERS = Pattern.compile("\\[(\\d+(, \\d+)*)?]");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private ScriptScenarios() {}

  public static Scenario of(Script script, Subject subject) {
    Queue<Object> queue = script.start().build(subject);
    String start = script.start().describe(subject);
    Scenario scenario =
        Scenario.named(start + ": " + script.threads())
            .withArbiter(new Caller(List.of(script.pollAll()), queue, subject.extras()))
            .withJudge(history -> judge(script, subject, history));
    for (int thread = 0; thread < script.threads().size(); thread++) {
      Caller caller = new Caller(script.threads().get(thread), queue, subject.extras());
      scenario = scenario.withActor(script.threadNames().get(thread), caller);
    }
    return scenario;
  }

  private static Optional<String> judge(Script script, Subject subject, History history) {
    List<Call> calls = history.calls().stream().map(ScriptScenarios::call).toList();
    if (script.allows(subject, calls)) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder();
    for (Call call : calls) {
      text.append(text.isEmpty() ? "" : call.index() == 0 ? " | " : ", ");
      text.append(call.operation()).append(" = ").append(call.result());
    }
    return Optional.of(
        "not linearizable (%s): %s".formatted(script.start().describe(subject), text));
  }

  private static Call call(History.Call call) {
    Operation operation = (Operation) call.operation();
    return new Call(call.thread(), call.index(), operation, decode(call.result()), call.after());
  }

  /** The explorer hands a judge strings and boxes but no new lists, so a list goes as its text. */
  private static @Nullable Object encode(@Nullable Object result) {
    return result instanceof List<?> ? result.toString() : result;
  }

  private static @Nullable Object decode(@Nullable Object result) {
    return result instanceof String text && NUMBERS.matcher(text).matches()
        ? NUMBER.matcher(text).results().map(number -> Integer.valueOf(number.group())).toList()
        : result;
  }

  /** One thread's calls. It runs in the explorer. */
  private static final class Caller implements Runnable {
    private final Operation[] operations;
    private final Queue<Object> queue;
    private final Extras extras;

    Caller(List<Operation> operations, Queue<Object> queue, Extras extras) {
      this.operations = operations.toArray(Operation[]::new);
      this.queue = queue;
      this.extras = extras;
    }

    @Override
    public void run() {
      for (Operation operation : operations) {
        Calls.begin(operation);
        try {
          Calls.end(encode(operation.perform(queue, extras)));
        } catch (InterruptedException nobodyInterrupts) {
          throw new IllegalStateException(nobodyInterrupts);
        }
      }
    }
  }
}
