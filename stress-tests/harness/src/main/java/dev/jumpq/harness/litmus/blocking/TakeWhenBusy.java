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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "After a long run of elements, a consumer may spin or yield before it parks, and"
        + " must still not miss an offer. The outcome is isEmpty before the wait, then take.")
@Needs(TAKE)
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE,
    desc = "The consumer came first, and was woken or saw the element in time.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The producer came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended without the element.")
@State
public class TakeWhenBusy {
  private final Fixture fixture = Fixture.busy();

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
  }
}
