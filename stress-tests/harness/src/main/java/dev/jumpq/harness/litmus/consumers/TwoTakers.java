package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
import static dev.jumpq.harness.subject.Trait.TAKE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description("Two consumers sleep, and two offers must wake both. The outcome is the two takes.")
@Needs({MANY_CONSUMERS, TAKE})
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Consumer 1 was served first.")
@Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "Consumer 2 was served first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class TwoTakers {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
  }

  @Actor
  public void consumer1(LL_Result r) {
    r.r1 = fixture.take();
  }

  @Actor
  public void consumer2(LL_Result r) {
    r.r2 = fixture.take();
  }
}
