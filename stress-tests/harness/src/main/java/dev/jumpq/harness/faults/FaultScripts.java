package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.faults.ElementAccounting.Scope;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.subject.Growth;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Scripts whose threads meet a fault. Afterwards another thread uses the queue and then empties it,
 * which shows whatever the fault has left behind, be it a lock, a claim or a wrong count.
 */
final class FaultScripts {
  /** So many offers try a failed link again, and go on past it. */
  private static final int OFFERS_AFTERWARDS = 3;

  /** This number is above the elements that any script offers. */
  private static final int FIRST_ELEMENT_AFTERWARDS = 90;

  private FaultScripts() {}

  /** The scripts that fit the subject. Their text is in the {@link Notation}. */
  static Stream<Script> read(List<String> texts, Subject subject) {
    return texts.stream()
        .flatMap(text -> Notation.read(text, subject))
        .filter(script -> script.start().held() <= Growth.MOST_HELD)
        .map(script -> subject.has(Trait.MANY_PRODUCERS) ? script : withFirstProducerOnly(script))
        .distinct();
  }

  private static Script withFirstProducerOnly(Script script) {
    List<List<Operation>> threads = new ArrayList<>();
    for (List<Operation> calls : script.threads()) {
      boolean mayOffer = threads.stream().noneMatch(Script::offers);
      threads.add(calls.stream().filter(call -> mayOffer || !call.kind().offers()).toList());
    }
    return new Script(script.start(), threads);
  }

  static Scenario scenario(Script script, Subject subject, Scope scope) {
    return scenario(script, subject, scope, accounting -> {});
  }

  /** {@code listener} hears of each distinct history in which every element is accounted for. */
  static Scenario scenario(
      Script script, Subject subject, Scope scope, Consumer<ElementAccounting> listener) {
    return ScriptScenarios.unjudged(script, afterwards(script, subject), subject)
        .withJudge(
            history -> {
              ElementAccounting accounting =
                  new ElementAccounting(subject, script, ScriptScenarios.calls(history));
              Optional<String> problem = accounting.problem(scope);
              if (problem.isEmpty()) {
                listener.accept(accounting);
              }
              return problem;
            });
  }

  private static List<Operation> afterwards(Script script, Subject subject) {
    List<Operation> calls = new ArrayList<>();
    if (subject.has(QueueMethod.SIZE)) {
      calls.add(Operation.of(QueueMethod.SIZE));
    }
    for (int i = 0; i < OFFERS_AFTERWARDS; i++) {
      calls.add(new Operation(QueueMethod.OFFER, FIRST_ELEMENT_AFTERWARDS + i, 0));
    }
    int capacity = subject.capacity(script.start().capacity());
    int mostLeft = Math.min(script.mostHeld() + OFFERS_AFTERWARDS, capacity);
    calls.addAll(Collections.nCopies(mostLeft + 1, Operation.of(QueueMethod.POLL)));
    return calls;
  }
}
