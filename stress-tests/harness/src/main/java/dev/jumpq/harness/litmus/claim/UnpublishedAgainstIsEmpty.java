package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.STRICT;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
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
    "isEmpty turns false with a claim, before the slot is filled. From then on, poll"
        + " must deliver the element. The outcome is isEmpty, then poll.")
@Needs(STRICT)
@Outcome(id = "true, null", expect = ACCEPTABLE, desc = "The offer came last.")
@Outcome(
    id = "true, 1",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The offer fell between the two calls.")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(
    id = "false, null",
    expect = FORBIDDEN,
    desc = "isEmpty saw an element that poll did not find.")
@Outcome(expect = FORBIDDEN, desc = "The element was not safely published.")
@State
public class UnpublishedAgainstIsEmpty {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.queue().isEmpty();
    r.r2 = fixture.poll();
  }
}
