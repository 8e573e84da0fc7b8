package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.STRICT;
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
    "A producer has claimed the head slot and not yet filled it, while the consumer"
        + " has itself offered behind it. The queue is not empty, so peek must wait for the"
        + " slot. The outcome is what peek returned, then what the queue holds.")
@Needs({MANY_PRODUCERS, STRICT})
@Outcome(id = "1, 12", expect = ACCEPTABLE, desc = "The producer claimed first.")
@Outcome(id = "2, 21", expect = ACCEPTABLE, desc = "The consumer's own offer claimed first.")
@Outcome(
    id = "null, 12",
    expect = FORBIDDEN,
    desc = "peek took an unfilled slot for an empty queue.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class UnpublishedAgainstPeek {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    fixture.offer(2);
    r.r1 = fixture.peek();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
