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
    "size counts an element from its claim, before its slot is filled. Once it is"
        + " counted, poll must deliver it. The outcome is size, then poll.")
@Needs(STRICT)
@Outcome(id = "0, null", expect = ACCEPTABLE, desc = "The offer came last.")
@Outcome(
    id = "0, 1",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The offer fell between the two calls.")
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(
    id = "1, null",
    expect = FORBIDDEN,
    desc = "size counted an element that poll did not find.")
@Outcome(
    expect = FORBIDDEN,
    desc = "size is out of range, or the element was not safely published.")
@State
public class UnpublishedAgainstSize {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.queue().size();
    r.r2 = fixture.poll();
  }
}
