package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.OFFER_IF_SIZE_BELOW;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Item;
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
    "Two producers each offer only if the queue is empty. The test of the size and"
        + " the claim must be one step. The outcome is both offers' results, then what the"
        + " queue holds.")
@Needs({MANY_PRODUCERS, OFFER_IF_SIZE_BELOW})
@Outcome(id = "true, false, 1", expect = ACCEPTABLE, desc = "Producer 1 went first.")
@Outcome(id = "false, true, 2", expect = ACCEPTABLE, desc = "Producer 2 went first.")
@Outcome(
    id = {"true, true, 12", "true, true, 21"},
    expect = FORBIDDEN,
    desc = "Both acted on a size that was out of date.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class SizeThreshold {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer1(LLL_Result r) {
    r.r1 = fixture.adapter().offerIfSizeBelow(fixture.queue(), new Item(1), 1);
  }

  @Actor
  public void producer2(LLL_Result r) {
    r.r2 = fixture.adapter().offerIfSizeBelow(fixture.queue(), new Item(2), 1);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
