package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.A_DAY;
import static dev.jumpq.harness.subject.Trait.STRICT;
import static dev.jumpq.harness.subject.Trait.TIMED_POLL;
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
    "The consumer parks for a day as a producer offers. The offer must end the wait:"
        + " a time-out would hide a lost wake-up as mere delay. The outcome is isEmpty"
        + " before the wait, then the timed poll.")
@Needs({TIMED_POLL, STRICT})
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE,
    desc = "The consumer came first, and was woken or saw the element in time.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The producer came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended without the element.")
@State
public class TimedPollAgainstOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.pollWithin(A_DAY);
  }
}
