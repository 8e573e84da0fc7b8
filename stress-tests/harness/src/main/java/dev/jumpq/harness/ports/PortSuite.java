package dev.jumpq.harness.ports;

import dev.jumpq.harness.contract.ContractSuite;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.soak.ReplayedTrial;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import java.util.List;

/** A suite of {@code verify --native}. Checks that Java queues have too bear the same names. */
public abstract class PortSuite extends Suite {
  private PortSuite(String name, double share) {
    super(name, share);
  }

  /** In running order. */
  public static List<Suite> all() {
    return List.of(new Contract(), new Sanitizer(), new Soak(), new Litmus());
  }

  @Override
  public Subject load(SubjectSpec spec) {
    return Port.load(spec);
  }

  /** The walks of the contract suite. */
  public static final class Contract extends PortSuite {
    public Contract() {
      super("contract", 15);
    }

    @Override
    public List<? extends Trial> trials() {
      return ContractSuite.basicWalks().stream().map(PortClauseTrial::new).toList();
    }
  }

  /** The second build, with ThreadSanitizer. */
  public static final class Sanitizer extends PortSuite {
    public Sanitizer() {
      super("sanitizer", 20);
    }

    @Override
    public List<? extends Trial> trials() {
      return List.of(new OrderingTrial());
    }
  }

  /** The soak's traffic, histories and close. */
  public static final class Soak extends PortSuite {
    public Soak() {
      super("soak", 20);
    }

    @Override
    public List<? extends Trial> trials() {
      return ReplayedTrial.all(PortRounds::play);
    }
  }

  /** The litmus tests on this machine's CPUs. */
  public static final class Litmus extends PortSuite {
    public Litmus() {
      super("litmus", 45);
    }

    @Override
    public List<? extends Trial> trials() {
      return LitmusCalls.tests().stream().map(PortLitmusTrial::new).toList();
    }
  }
}
