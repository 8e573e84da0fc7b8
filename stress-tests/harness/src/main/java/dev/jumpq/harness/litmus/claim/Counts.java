package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.COUNTS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import dev.jumpq.harness.subject.QueueMethod;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "A monitor reads polledCount and then offeredCount beside an offer and a poll. It"
        + " must never find more taken out than put in. The outcome is the two counts.")
@Needs(COUNTS)
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "The monitor came first.")
@Outcome(
    id = "0, 1",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The offer came before the second count.")
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The monitor came last.")
@Outcome(expect = FORBIDDEN, desc = "The counts are wrong, or give a backlog below zero.")
@State
public class Counts {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void worker() {
    fixture.offer(1);
    fixture.poll();
  }

  @Actor
  public void monitor(LL_Result r) {
    r.r1 = fixture.adapter().call(QueueMethod.POLLED_COUNT, fixture.queue());
    r.r2 = fixture.adapter().call(QueueMethod.OFFERED_COUNT, fixture.queue());
  }
}
