package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.A_DAY;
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
    "A producer parks on a full queue for a day as the consumer polls. The poll must"
        + " end the wait. The outcome is how the element got in, then what the queue holds.")
@Needs({TIMED_OFFER, BOUNDED})
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE,
    desc = "The queue was full, so the producer made a timed offer, and went on.")
@Outcome(id = "at once, 1", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(expect = FORBIDDEN, desc = "The timed offer gave up, or an element was lost.")
@State
public class TimedOfferAgainstPoll {
  private final Fixture fixture = Fixture.full(1);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.offer(1) ? "at once" : fixture.offerWithin(1, A_DAY);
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
