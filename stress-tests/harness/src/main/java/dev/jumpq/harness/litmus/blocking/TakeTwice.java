package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.TAKE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The consumer parks twice beside two offers. A late wake-up for the first element"
        + " must not cancel the second announcement without waking the consumer. The outcome"
        + " is isEmpty before the waits, then two takes.")
@Needs(TAKE)
@Outcome(id = "true, 1, 2", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(id = "false, 1, 2", expect = ACCEPTABLE, desc = "The first offer came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost or out of order.")
@State
public class TakeTwice {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
    r.r3 = fixture.take();
  }
}
