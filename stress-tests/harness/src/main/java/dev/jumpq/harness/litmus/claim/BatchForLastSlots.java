package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.OFFER_BATCH;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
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
    "A batch of two and a single offer compete for the last two places. The batch"
        + " must add the longest prefix that fits, and no more. The outcome is the number"
        + " that the batch added, the offer's result, then what the queue holds.")
@Needs({MANY_PRODUCERS, BOUNDED, OFFER_BATCH})
@Outcome(id = "2, false, 12", expect = ACCEPTABLE, desc = "The batch took both places.")
@Outcome(id = "1, true, 31", expect = ACCEPTABLE, desc = "The single offer went first.")
@Outcome(
    id = "1, true, 13",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The single offer fell inside the batch.")
@Outcome(
    expect = FORBIDDEN,
    desc = "The queue went over its capacity, left a place unused or lost an element.")
@State
public class BatchForLastSlots {
  private final Fixture fixture = Fixture.nearlyFull(4, 2);

  @Actor
  public void batchProducer(LLL_Result r) {
    r.r1 = fixture.offerBatch(2);
  }

  @Actor
  public void producer(LLL_Result r) {
    r.r2 = fixture.offer(3);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
