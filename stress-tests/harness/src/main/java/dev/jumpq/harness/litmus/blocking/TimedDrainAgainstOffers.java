package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.A_DAY;
import static dev.jumpq.harness.subject.Trait.STRICT;
import static dev.jumpq.harness.subject.Trait.TIMED_DRAIN;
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
    "A timed drain parks for a day as two offers arrive. It must wake for the first,"
        + " and not wait for the second. The outcome is what it drained, then what the queue"
        + " holds.")
@Needs({TIMED_DRAIN, STRICT})
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The drain ended between the offers.")
@Outcome(id = "12, none", expect = ACCEPTABLE, desc = "The drain got both.")
@Outcome(
    expect = FORBIDDEN,
    desc = "The drain ended empty, or an element was lost or out of order.")
@State
public class TimedDrainAgainstOffers {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.drainWithin(3, A_DAY);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
