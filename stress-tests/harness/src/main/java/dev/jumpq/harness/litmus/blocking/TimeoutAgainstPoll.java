package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.AN_INSTANT;
import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.TIMED_OFFER;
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
    "A timed offer runs out as the consumer makes room. Its element must be in the"
        + " queue exactly if it returns true. The outcome is the timed offer, then what the"
        + " queue holds.")
@Needs({TIMED_OFFER, BOUNDED})
@Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "The poll was in time.")
@Outcome(id = "false, none", expect = ACCEPTABLE, desc = "The time ran out first.")
@Outcome(
    id = "false, 1",
    expect = FORBIDDEN,
    desc = "The offer gave up, yet its element was added.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost or doubled.")
@State
public class TimeoutAgainstPoll {
  private final Fixture fixture = Fixture.full(1);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.offerWithin(1, AN_INSTANT);
  }

  @Actor
  public void consumer() {
    fixture.poll();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
