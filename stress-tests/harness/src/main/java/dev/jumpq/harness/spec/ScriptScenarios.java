package dev.jumpq.harness.spec;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.History;
import dev.jumpq.harness.subject.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Scripts as scenarios, judged by the specification with happens-before as the order. */
public final class ScriptScenarios {
  private ScriptScenarios() {}

  public static Scenario of(Script script, Subject subject) {
    return of(script, subject, script.start().build(subject, Payload.ITEMS));
  }

  /** On a queue that the caller has brought to the script's start. */
  public static Scenario of(Script script, Subject subject, Queue<Object> queue) {
    return unjudged(script, List.of(script.pollAll()), subject, queue)
        .withJudge(history -> judge(script, subject, history));
  }

  /** The script's threads and an arbiter, each of which goes on after an injected error. */
  public static Scenario unjudged(Script script, List<Operation> afterwards, Subject subject) {
    return unjudged(script, afterwards, subject, script.start().build(subject, Payload.ITEMS));
  }

  private static Scenario unjudged(
      Script script, List<Operation> afterwards, Subject subject, Queue<Object> queue) {
    Caller caller = new Caller(queue, subject.adapter(), Payload.ITEMS);
    Scenario scenario =
        Scenario.named(script.start().describe(subject) + ": " + script)
            .withArbiter(thread(caller, afterwards));
    for (int thread = 0; thread < script.threads().size(); thread++) {
      Runnable body = thread(caller, script.threads().get(thread));
      scenario = scenario.withActor(script.threadNames().get(thread), body);
    }
    return scenario;
  }

  private static Runnable thread(Caller caller, List<Operation> calls) {
    Operation[] operations = calls.toArray(Operation[]::new);
    return () -> {
      for (Operation operation : operations) {
        Calls.begin(operation);
        Calls.end(encode(survive(caller, operation)));
      }
    };
  }

  private static @Nullable Object survive(Caller caller, Operation operation) {
    try {
      return caller.perform(operation);
    } catch (OutOfMemoryError injected) {
      return Operation.OUT_OF_MEMORY;
    } catch (StackOverflowError injected) {
      return Operation.STACK_OVERFLOW;
    } catch (InterruptedException nobodyInterrupts) {
      throw new IllegalStateException(nobodyInterrupts);
    }
  }

  private static Optional<String> judge(Script script, Subject subject, History history) {
    List<Call> calls = calls(history);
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

  public static List<Call> calls(History history) {
    return history.calls().stream()
        .map(
            call ->
                new Call(
                    call.thread(),
                    call.index(),
                    (Operation) call.operation(),
                    decode(call.result()),
                    call.after()))
        .toList();
  }

  /** The explorer hands a judge no list that an actor made, but a sequence of its values. */
  private static @Nullable Object encode(@Nullable Object result) {
    if (!(result instanceof List<?> values)) {
      return result;
    }
    History.Sequence sequence = History.Sequence.EMPTY;
    for (Object value : values) {
      sequence = Calls.append(sequence, value);
    }
    return sequence;
  }

  private static @Nullable Object decode(@Nullable Object result) {
    return result instanceof History.Sequence sequence ? sequence.values() : result;
  }
}
