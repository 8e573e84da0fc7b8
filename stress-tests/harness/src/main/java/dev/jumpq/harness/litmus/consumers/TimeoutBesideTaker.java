package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.TAKE;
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
    "A wake-up reaches a consumer whose time is running out. It must take the element or"
        + " pass the wake-up on. If it takes the element, it offers another. The outcome is the"
        + " timed poll, then take.")
@Needs({MANY_CONSUMERS, TAKE, TIMED_POLL, MANY_PRODUCERS})
@Outcome(id = "null, 1", expect = ACCEPTABLE, desc = "The time ran out.")
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The timed poll got the element.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class TimeoutBesideTaker {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void impatient(LL_Result r) {
    r.r1 = fixture.pollWithin(Fixture.AN_INSTANT);
    if (r.r1 != null) {
      fixture.offer(2);
    }
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r2 = fixture.take();
  }
}
