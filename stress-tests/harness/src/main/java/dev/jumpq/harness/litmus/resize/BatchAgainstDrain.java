package dev.jumpq.harness.litmus.resize;

import static dev.jumpq.harness.subject.Trait.DRAIN;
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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "A batch runs over the end of a chunk while the consumer drains. The drain must"
        + " stop at what is published and follow the link. The outcome is what the consumer"
        + " took, then what the queue holds.")
@Needs({OFFER_BATCH, DRAIN})
@Outcome(id = "none, 123", expect = ACCEPTABLE, desc = "The drain came first.")
@Outcome(
    id = {"1, 23", "12, 3"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The drain caught up with the batch.")
@Outcome(id = "123, none", expect = ACCEPTABLE, desc = "The batch came first.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class BatchAgainstDrain {
  private final Fixture fixture = Fixture.holding(4, 2, 3);

  @Actor
  public void producer() {
    fixture.offerBatch(3);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.drain(5);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
