package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.PUT;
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
import org.openjdk.jcstress.infra.results.L_Result;

@JCStressTest
@Description(
    "Two producers park on a full queue as the consumer polls twice. Both wake-ups"
        + " must not go to the same producer. The outcome is what the queue holds.")
@Needs({PUT, BOUNDED, MANY_PRODUCERS})
@Outcome(id = "12", expect = ACCEPTABLE, desc = "Producer 1 got the first place.")
@Outcome(id = "21", expect = ACCEPTABLE, desc = "Producer 2 got the first place.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost or doubled.")
@State
public class TwoBlockedProducers {
  private final Fixture fixture = Fixture.full(2);

  @Actor
  public void producer1() {
    fixture.put(1);
  }

  @Actor
  public void producer2() {
    fixture.put(2);
  }

  @Actor
  public void consumer() {
    fixture.poll(2);
  }

  @Arbiter
  public void afterwards(L_Result r) {
    r.r1 = fixture.rest();
  }
}
