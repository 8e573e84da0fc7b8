package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.AN_INSTANT;
import static dev.jumpq.harness.subject.Trait.TIMED_POLL;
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
    "A timed poll runs out as a producer offers. The element must go to the poll or"
        + " stay in the queue. The outcome is the timed poll, then what the queue holds.")
@Needs(TIMED_POLL)
@Outcome(id = "1, none", expect = ACCEPTABLE, desc = "The offer was in time.")
@Outcome(id = "null, 1", expect = ACCEPTABLE, desc = "The time ran out first.")
@Outcome(
    id = "null, none",
    expect = FORBIDDEN,
    desc = "The poll gave up and took the element with it.")
@Outcome(expect = FORBIDDEN, desc = "The element was doubled or damaged.")
@State
public class TimeoutAgainstOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.pollWithin(AN_INSTANT);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
