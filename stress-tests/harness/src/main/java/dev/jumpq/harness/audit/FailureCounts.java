package dev.jumpq.harness.audit;

import dev.jumpq.harness.contract.ContractSuite;
import dev.jumpq.harness.faults.FaultsSuite;
import dev.jumpq.harness.lockstep.ClauseTrial;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;
import java.util.stream.Stream;

/** The clauses of {@code contract} and {@code faults}, each on all its walks whatever fails. */
public final class FailureCounts extends Suite {
  private record Count(ClauseTrial trial) implements Trial {
    @Override
    public List<Property> properties() {
      return trial.properties();
    }

    @Override
    public void run(Session session) throws InterruptedException {
      session.report(trial.countFailures(session));
    }
  }

  public FailureCounts() {
    super("failure counts", 1);
  }

  @Override
  public List<? extends Trial> trials() {
    return Stream.of(new ContractSuite(), new FaultsSuite())
        .flatMap(suite -> suite.trials().stream())
        .flatMap(
            trial -> trial instanceof ClauseTrial walks ? Stream.of(new Count(walks)) : Stream.of())
        .toList();
  }

  @Override
  public List<String> jvmFlags() {
    return new ContractSuite().jvmFlags();
  }
}
