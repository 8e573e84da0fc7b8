package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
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
    "A producer learns from size that the consumer has made room in a full queue. Its"
        + " offer must then succeed, whatever limit it has cached. The outcome is the number"
        + " of free places by size, the offer's result, then what the queue holds.")
@Needs(BOUNDED)
@Outcome(id = "0, false, none", expect = ACCEPTABLE, desc = "The poll came last.")
@Outcome(
    id = "0, true, 1",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The poll fell between the two calls.")
@Outcome(id = "1, true, 1", expect = ACCEPTABLE, desc = "The poll came first.")
@Outcome(
    id = "1, false, none",
    expect = FORBIDDEN,
    desc = "The offer was refused although size had shown room.")
@Outcome(expect = FORBIDDEN, desc = "size is out of range, or an element was lost.")
@State
public class RoomAfterSize {
  private final Fixture fixture = Fixture.nearlyFull(2, 0);

  @Actor
  public void producer(LLL_Result r) {
    r.r1 = fixture.capacity() - fixture.queue().size();
    r.r2 = fixture.offer(1);
  }

  @Actor
  public void consumer() {
    fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
