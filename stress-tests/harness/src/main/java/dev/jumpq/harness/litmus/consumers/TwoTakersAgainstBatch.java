package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
import static dev.jumpq.harness.subject.Trait.OFFER_BATCH;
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
@Description(
    "One batch must wake as many consumers as it has elements. The outcome is the two" + " takes.")
@Needs({MANY_CONSUMERS, TAKE, OFFER_BATCH})
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Consumer 1 was served first.")
@Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "Consumer 2 was served first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class TwoTakersAgainstBatch {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offerBatch(2);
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
