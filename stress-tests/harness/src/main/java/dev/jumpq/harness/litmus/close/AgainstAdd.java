package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.CLOSE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "add races with close. It adds its element or throws, and never does both. The"
        + " outcome is how add ended, then what the queue holds.")
@Needs(CLOSE)
@Outcome(id = "added, 1", expect = ACCEPTABLE, desc = "add came first.")
@Outcome(id = "closed, none", expect = ACCEPTABLE, desc = "close came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, or added by a call that threw.")
@State
public class AgainstAdd {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.add(1);
  }

  @Actor
  public void closer() {
    fixture.close();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
