package dev.jumpq.harness.litmus.blocking;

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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The consumer parks as a producer adds a batch of two. One wake-up must serve"
        + " both, although the second may be unpublished when the first is taken. The"
        + " outcome is isEmpty before the wait, then two takes.")
@Needs({TAKE, OFFER_BATCH})
@Outcome(id = "true, 1, 2", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(id = "false, 1, 2", expect = ACCEPTABLE, desc = "The batch came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost or out of order.")
@State
public class TakeAgainstBatch {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offerBatch(2);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
    r.r3 = fixture.take();
  }
}
