package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.litmus.Fixture.A_DAY;
import static dev.jumpq.harness.subject.Trait.CLOSE;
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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The queue is closed as the consumer parks for a day. The timed poll must return"
        + " null at once. The outcome is isClosed before the wait, the timed poll, then what"
        + " the queue holds.")
@Needs({CLOSE, TIMED_POLL})
@Outcome(
    id = "false, null, none",
    expect = ACCEPTABLE,
    desc = "The wait began first, and close ended it.")
@Outcome(id = "true, null, none", expect = ACCEPTABLE, desc = "close came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended in another way, or the elements changed.")
@State
public class AgainstTimedPoll {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void consumer(LLL_Result r) {
    r.r1 = fixture.isClosed();
    r.r2 = fixture.pollWithin(A_DAY);
  }

  @Actor
  public void closer() {
    fixture.close();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
