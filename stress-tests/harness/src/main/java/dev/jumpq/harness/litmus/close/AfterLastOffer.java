package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.CLOSE;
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
    "A producer offers and then closes as the consumer parks. A consumer that finds"
        + " the queue empty and then closed must look once more, or it leaves the last"
        + " element behind. The outcome is isEmpty before the waits, then two takes.")
@Needs({CLOSE, TAKE})
@Outcome(id = "true, 1, closed", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(id = "false, 1, closed", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(
    expect = FORBIDDEN,
    desc = "take threw while an element was left, or did not throw after it.")
@State
public class AfterLastOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.close();
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
    r.r3 = fixture.take();
  }
}
