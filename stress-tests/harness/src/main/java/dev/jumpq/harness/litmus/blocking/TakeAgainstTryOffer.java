package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.TAKE;
import static dev.jumpq.harness.subject.Trait.TRY_OFFER;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Item;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "The consumer parks as a producer calls tryOffer, which has no rival and so must"
        + " add its element and wake the consumer. The outcome is isEmpty before the wait,"
        + " then take.")
@Needs({TAKE, TRY_OFFER})
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE,
    desc = "The consumer came first, and was woken or saw the element in time.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The producer came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended without the element.")
@State
public class TakeAgainstTryOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.adapter().tryOffer(fixture.queue(), new Item(1));
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.take();
  }
}
