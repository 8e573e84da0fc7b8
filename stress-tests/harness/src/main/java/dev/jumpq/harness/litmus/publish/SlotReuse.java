package dev.jumpq.harness.litmus.publish;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "A producer wraps around into slots that the consumer has just cleared. The"
        + " clearing must come first, or it wipes out the new element. The outcome is what"
        + " the consumer took, then what the queue holds.")
@Outcome(id = "none, 12", expect = ACCEPTABLE, desc = "The consumer ran ahead of both offers.")
@Outcome(
    id = "1, 2",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The consumer caught up with the producer.")
@Outcome(id = "12, none", expect = ACCEPTABLE, desc = "The producer stayed ahead.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class SlotReuse {
  private final Fixture fixture = Fixture.recycled(2, 1, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.poll(3);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
