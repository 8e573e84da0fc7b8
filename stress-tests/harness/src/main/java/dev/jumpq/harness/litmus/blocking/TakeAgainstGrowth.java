package dev.jumpq.harness.litmus.blocking;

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
    "The consumer empties the queue and parks as a producer links a chunk. That offer"
        + " ends with a store and not a CAS, and must still wake the consumer. The outcome"
        + " is isEmpty before the wait, then take.")
@Needs(TAKE)
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE,
    desc = "The consumer came first, and was woken or saw the element in time.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The producer came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended without the element.")
@State
public class TakeAgainstGrowth {
  private final Fixture fixture = Fixture.holding(2, 1, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    fixture.take();
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
  }
}
