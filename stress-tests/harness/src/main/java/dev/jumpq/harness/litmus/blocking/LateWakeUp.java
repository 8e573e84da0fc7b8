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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "A timed poll runs out while a producer is in the middle of waking it. The"
        + " consumer gets the element anyway, and waits on the empty queue. The rest of the"
        + " wake-up must not be taken for a second element. The outcome is the element, the"
        + " second wait, then what the queue holds.")
@Needs(TIMED_POLL)
@Outcome(
    id = "1, null, none",
    expect = ACCEPTABLE,
    desc = "The consumer got the element, and its second wait ran out.")
@Outcome(
    id = "null, null, 1",
    expect = ACCEPTABLE,
    desc = "The offer came too late, and there was no second wait.")
@Outcome(expect = FORBIDDEN, desc = "The element was lost or doubled.")
@State
public class LateWakeUp {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    Object inTime = fixture.pollWithin(AN_INSTANT);
    Object element = inTime == null ? fixture.poll() : inTime;
    r.r1 = element;
    r.r2 = element == null ? null : fixture.pollWithin(AN_INSTANT);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
