package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;

/** {@link LitmusSuite} under jcstress's own driver, which chooses the JVM flags itself. */
public final class ForkedLitmusSuite extends Suite {
  /** Starting the forks alone takes longer than all the other suites need. */
  public ForkedLitmusSuite() {
    super(new LitmusSuite().name(), 600);
  }

  @Override
  public List<? extends Trial> trials() {
    return LitmusTest.all().stream().map(ForkedTrial::new).toList();
  }
}
