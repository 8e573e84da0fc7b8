package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.TAKE;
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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "Two producers find the consumer asleep. If each leaves the wake-up to the other,"
        + " it sleeps for ever. The outcome is take, then what the queue holds.")
@Needs({TAKE, MANY_PRODUCERS})
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Producer 1 claimed first.")
@Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "Producer 2 claimed first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost or doubled.")
@State
public class TakeAgainstTwoProducers {
  private final Fixture fixture = Fixture.holding(4, 0, 2);

  @Actor
  public void producer1() {
    fixture.offer(1);
  }

  @Actor
  public void producer2() {
    fixture.offer(2);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.take();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
