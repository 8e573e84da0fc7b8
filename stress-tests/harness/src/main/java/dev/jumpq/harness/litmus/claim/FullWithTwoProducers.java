package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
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
    "Two producers meet a full queue while the consumer frees one place. At most one"
        + " of them may have it. The outcome is both offers' results, then what the queue"
        + " holds.")
@Needs({MANY_PRODUCERS, BOUNDED})
@Outcome(id = "false, false, none", expect = ACCEPTABLE, desc = "Both offers came before the poll.")
@Outcome(id = "true, false, 1", expect = ACCEPTABLE, desc = "Producer 1 took the freed place.")
@Outcome(id = "false, true, 2", expect = ACCEPTABLE, desc = "Producer 2 took the freed place.")
@Outcome(
    id = {"true, true, 12", "true, true, 21"},
    expect = FORBIDDEN,
    desc = "Both got in, so the queue is over its capacity.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class FullWithTwoProducers {
  private final Fixture fixture = Fixture.nearlyFull(2, 0);

  @Actor
  public void producer1(LLL_Result r) {
    r.r1 = fixture.offer(1);
  }

  @Actor
  public void producer2(LLL_Result r) {
    r.r2 = fixture.offer(2);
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
