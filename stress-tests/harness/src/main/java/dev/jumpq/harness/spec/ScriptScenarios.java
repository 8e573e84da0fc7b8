package dev.jumpq.harness.spec;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.History;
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
            .withArbiter(new Caller(List.of(script.pollAll()), queue, subject))
            .withJudge(history -> judge(script, subject, history));
    for (int thread = 0; thread < script.threads().size(); thread++) {
      Caller caller = new Caller(script.threads().get(thread), queue, subject);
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
  static @Nullable Object encode(@Nullable Object result) {
    return result instanceof List<?> ? result.toString() : result;
  }

  private static @Nullable Object decode(@Nullable Object result) {
    return result instanceof String text && NUMBERS.matcher(text).matches()
        ? NUMBER.matcher(text).results().map(number -> Integer.valueOf(number.group())).toList()
        : result;
  }
}
