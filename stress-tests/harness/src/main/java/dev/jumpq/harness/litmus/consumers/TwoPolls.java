package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "Two consumers poll on either side of a link, and must get an element each. The"
        + " outcome is the two polls, then what the queue holds.")
@Needs({MANY_CONSUMERS})
@Outcome(id = "1, 2, 3", expect = ACCEPTABLE, desc = "Consumer 1 came first.")
@Outcome(id = "2, 1, 3", expect = ACCEPTABLE, desc = "Consumer 2 came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class TwoPolls {
  private final Fixture fixture = Fixture.holding(2, 0, 3).withElements(3);

  @Actor
  public void consumer1(LLL_Result r) {
    r.r1 = fixture.poll();
  }

  @Actor
  public void consumer2(LLL_Result r) {
    r.r2 = fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
