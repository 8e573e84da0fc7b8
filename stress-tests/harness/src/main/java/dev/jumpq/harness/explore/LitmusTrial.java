package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.subject.Trait;
import java.util.List;

/** Explores one litmus test. */
record LitmusTrial(LitmusTest test) implements Trial {
  @Override
  public List<Property> properties() {
    return List.of(test.property());
  }

  @Override
  public List<Trait> needs() {
    return test.needs();
  }

  @Override
  public double weight() {
    return test.actors() > 2 ? 5 : 1;
  }

  @Override
  public void run(Session session) {
    test.begin(session)
        .map(
            check ->
                ExplorationChecks.ofTest(
                    check, Explorer.explore(test.type(), ExploreSuite.options(session))))
        .ifPresent(session::report);
  }
}
