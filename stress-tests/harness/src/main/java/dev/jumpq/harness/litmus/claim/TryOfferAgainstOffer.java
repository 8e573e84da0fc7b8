package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.TRY_OFFER;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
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
    "tryOffer makes one attempt, and may lose it to another producer. Its result must"
        + " say whether its element is in the queue. The outcome is both offers' results,"
        + " then what the queue holds.")
@Needs({MANY_PRODUCERS, TRY_OFFER})
@Outcome(id = "true, true, 12", expect = ACCEPTABLE, desc = "Producer 1 went first.")
@Outcome(id = "true, true, 21", expect = ACCEPTABLE, desc = "Producer 2 went first.")
@Outcome(
    id = "false, true, 2",
    expect = ACCEPTABLE_INTERESTING,
    desc = "tryOffer lost its one attempt.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class TryOfferAgainstOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void tryingProducer(LLL_Result r) {
    r.r1 = fixture.adapter().tryOffer(fixture.queue(), new Item(1));
  }

  @Actor
  public void producer2(LLL_Result r) {
    r.r2 = fixture.offer(2);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
