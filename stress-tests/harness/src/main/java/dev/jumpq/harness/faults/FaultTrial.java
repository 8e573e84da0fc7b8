package dev.jumpq.harness.faults;

import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.subject.Growth;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.Optional;

/** A trial of this suite. One that needs a full queue is inconclusive if no script can fill it. */
interface FaultTrial extends SingleTrial {
  /** Most only pause a thread at each step, which is soon done. */
  @Override
  default double weight() {
    return 0.2;
  }

  default Optional<String> obstacle(Subject subject) {
    return Boundary.unfilled(subject, Growth.MOST_HELD)
        .filter(why -> needs().contains(Trait.BOUNDED));
  }

  @Override
  default void run(Session session) throws Exception {
    Check.Builder check = session.check(property());
    Optional<String> obstacle = obstacle(session.subject());
    session.report(
        obstacle.isPresent() ? check.inconclusive(obstacle.get()) : decide(session, check));
  }
}
