package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.DRAIN_TO;
import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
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
    "A pool that shuts down drains its queue while a worker polls. The outcome is"
        + " drainTo, then poll, then what the queue holds.")
@Needs({MANY_CONSUMERS, DRAIN_TO})
@Outcome(id = "12, 3, none", expect = ACCEPTABLE, desc = "The drain came first.")
@Outcome(id = "23, 1, none", expect = ACCEPTABLE, desc = "The poll came first.")
@Outcome(id = "13, 2, none", expect = ACCEPTABLE, desc = "The poll came in between.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class DrainToAgainstPoll {
  private final Fixture fixture = Fixture.holding(2, 0, 3).withElements(3);

  @Actor
  public void drainer(LLL_Result r) {
    r.r1 = fixture.drainTo(2);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r2 = fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
