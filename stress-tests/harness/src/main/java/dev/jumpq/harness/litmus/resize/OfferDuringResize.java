package dev.jumpq.harness.litmus.resize;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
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
    "One producer takes the chunk's last place and then links a chunk, while another"
        + " offers. The other must wait out the resize bit, and must not use the old chunk"
        + " with the new index. The outcome is whether producer 1 got both elements in,"
        + " producer 2's result, then what the queue holds.")
@Needs(MANY_PRODUCERS)
@Outcome(
    id = "true, true, 123",
    expect = ACCEPTABLE,
    desc = "Producer 2 came after the resize, or waited for it.")
@Outcome(
    id = "true, true, 132",
    expect = ACCEPTABLE_INTERESTING,
    desc = "Producer 2 linked the chunk between the other's offers.")
@Outcome(
    id = "true, true, 312",
    expect = ACCEPTABLE,
    desc = "Producer 2 took the last place in the old chunk.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class OfferDuringResize {
  private final Fixture fixture = Fixture.holding(4, 2, 3);

  @Actor
  public void producer1(LLL_Result r) {
    r.r1 = fixture.offer(1) && fixture.offer(2);
  }

  @Actor
  public void producer2(LLL_Result r) {
    r.r2 = fixture.offer(3);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
