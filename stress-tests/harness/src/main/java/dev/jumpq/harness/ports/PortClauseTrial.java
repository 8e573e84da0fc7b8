package dev.jumpq.harness.ports;

import dev.jumpq.harness.lockstep.ClauseTrial;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Clue.ClueType;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.util.List;
import java.util.Optional;

/** Records a clause's walks on a correct queue. The port must give the same answers. */
record PortClauseTrial(ClauseTrial walks) implements PortTrial {
  @Override
  public Property property() {
    return walks.property();
  }

  @Override
  public List<Trait> needs() {
    return walks.needs();
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) throws InterruptedException {
    Port port = Port.of(session.subject());
    Tape tape = new Tape();
    port.answering(tape, () -> walks.decide(session, check));
    tape.answer(PortCall.of(PortFunction.DESTROY));
    JobEnding ending =
        port.driver.run(
            PortJob.onOneThread(tape.calls), session.suiteDeadline(), session::progress);
    Answers answers = ending.answers();
    Optional<Answers.Place> wrong =
        answers
            .returned(0, 0)
            .filter(place -> answers.value(place) != tape.answers.get(place.index()))
            .findFirst();
    if (wrong.isPresent()) {
      Answers.Place place = wrong.get();
      PortCall call = answers.call(place);
      PortFunction function = call.function();
      String expected =
          function == PortFunction.CREATE
              ? "a queue"
              : function.spell(tape.answers.get(place.index()));
      check
          .fail(
              "%s gave %s, not %s".formatted(call, function.spell(answers.value(place)), expected))
          .details(answers.describeUpTo(place))
          .symptom(Symptom.of(SymptomType.WRONG_RESULT, function.symbol()))
          .clue(ClueType.CALL, function.symbol());
      boolean closed =
          tape.calls.subList(0, place.index()).contains(PortCall.of(PortFunction.CLOSE));
      if (function == PortFunction.OFFER && answers.value(place) != 0 && !closed) {
        check.note("A port holds exactly its capacity, unless it is declared --unbounded.");
      }
    } else if (!ending.finished()) {
      ending.explain(check);
    }
    return check.count("calls", answers.returned(0, 0).count());
  }
}
