package dev.jumpq.harness.soak;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;

/**
 * Rounds of one mix.
 *
 * @param faults those that have a check of their own
 */
record CallMixTrial(CallMix mix, double weight, List<Breach> faults) implements SoakTrial {
  @Override
  public Map<Breach, Property> checks() {
    return SoakTrial.checks(mix.name(), faults);
  }

  @Override
  public void run(Session session) throws InterruptedException, ExecutionException {
    boolean iterates = mix.observer() == Observer.ITERATOR;
    Rounds rounds = new Rounds(session, checks(), iterates ? Iteration.SHOWN : Breaches.ELEMENTS);
    Optional<String> absence = mix.absence(rounds.subject);
    if (absence.isPresent()) {
      unsupported(session, properties(), absence.get());
      return;
    }
    if (iterates && !Iteration.isOrderly(session.subject().create(2, 4))) {
      unsupported(
          session,
          List.of(checks().get(Breach.SHOWN_ORDER), checks().get(Breach.NOT_SHOWN)),
          "the queue does not promise it: its spliterator is not ORDERED and CONCURRENT");
    }
    CallMix usable = mix.within(rounds.subject);
    while (rounds.wantsAnother()) {
      rounds.enter(rounds.run(usable, UnaryOperator.identity()).target);
    }
    rounds.reportTheRest();
  }

  private static void unsupported(Session session, List<Property> properties, String why) {
    properties.forEach(property -> session.report(session.check(property).notSupported(why)));
  }
}
