package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.litmus.LitmusTrial;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.SecondSearches;
import dev.jumpq.reports.model.Check;
import java.util.List;

/** Explores one litmus test. */
record ExploredLitmusTrial(LitmusTest test) implements LitmusTrial {

  @Override
  public double weight() {
    return test.actors() > 2 ? 5 : 1;
  }

  @Override
  public Check.Builder sample(Session session, Check.Builder check) {
    return ExplorationChecks.ofTest(
        check,
        SecondSearches.enough(
            options -> Explorer.explore(test.type(), options),
            ExploreSuite.options(session),
            List.of()));
  }
}
