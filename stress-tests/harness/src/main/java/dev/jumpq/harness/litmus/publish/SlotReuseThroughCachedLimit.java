package dev.jumpq.harness.litmus.publish;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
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
    "One producer learns that the consumer has freed two slots, and caches that as a limit."
        + " Another trusts the limit and reuses a slot, so the limit must carry the clearing with"
        + " it. The outcome is what the consumer took, then what the queue holds.")
@Needs(MANY_PRODUCERS)
@Outcome(id = "none, 123", expect = ACCEPTABLE, desc = "The single offer came first.")
@Outcome(id = "none, 213", expect = ACCEPTABLE, desc = "The single offer fell between the others.")
@Outcome(id = "none, 231", expect = ACCEPTABLE, desc = "The single offer came last.")
@Outcome(expect = FORBIDDEN, desc = "An element was refused, lost, duplicated or out of order.")
@State
public class SlotReuseThroughCachedLimit {
  private final Fixture fixture = Fixture.holding(4, 3, 3);

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.poll(2);
  }

  @Actor
  public void producer1() {
    fixture.offer(1);
  }

  @Actor
  public void producer2() {
    fixture.offer(2);
    fixture.offer(3);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
