package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.litmus.Fixture.AN_INSTANT;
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
    "A timed poll runs out after a producer has seen it asleep, and the consumer"
        + " parks again. The wake-up that was meant for the first wait must not undo or miss"
        + " the second. The outcome is the timed poll, then a take if that was null.")
@Needs({TIMED_POLL, TAKE})
@Outcome(id = "1, null", expect = ACCEPTABLE, desc = "The offer was in time.")
@Outcome(id = "null, 1", expect = ACCEPTABLE, desc = "The time ran out first.")
@Outcome(expect = FORBIDDEN, desc = "The element was lost or damaged.")
@State
public class TakeAfterTimeout {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    Object first = fixture.pollWithin(AN_INSTANT);
    r.r1 = first;
    r.r2 = first == null ? fixture.take() : null;
  }
}
