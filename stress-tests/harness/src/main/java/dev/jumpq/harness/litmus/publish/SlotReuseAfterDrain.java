package dev.jumpq.harness.litmus.publish;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.DRAIN;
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
    "A drain frees two places in a full queue with one index store, and a producer"
        + " fills them. Each slot must be cleared before that store. The outcome is the"
        + " number of offers accepted, then what the queue holds.")
@Needs({BOUNDED, DRAIN})
@Outcome(
    id = "0, none",
    expect = ACCEPTABLE,
    desc = "The producer came first and found the queue full.")
@Outcome(id = "1, 1", expect = ACCEPTABLE_INTERESTING, desc = "The producer overlapped the drain.")
@Outcome(id = "2, 12", expect = ACCEPTABLE, desc = "The drain came first.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class SlotReuseAfterDrain {
  private final Fixture fixture = Fixture.nearlyFull(2, 0);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.offer(1) ? (fixture.offer(2) ? 2 : 1) : 0;
  }

  @Actor
  public void consumer() {
    fixture.drain(2);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
