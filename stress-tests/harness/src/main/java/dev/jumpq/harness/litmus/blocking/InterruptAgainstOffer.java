package dev.jumpq.harness.litmus.blocking;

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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "A producer wakes the consumer and then interrupts it. take must throw and leave"
        + " the element, or return it and leave the interrupt. The outcome is take, the"
        + " interrupt status, then what the queue holds.")
@Needs(TAKE)
@Outcome(
    id = "1, true, none",
    expect = ACCEPTABLE,
    desc = "The element won, and the interrupt is pending.")
@Outcome(
    id = "interrupted, false, 1",
    expect = ACCEPTABLE,
    desc = "The interrupt won, and the element stays.")
@Outcome(id = "1, false, none", expect = FORBIDDEN, desc = "The interrupt was swallowed.")
@Outcome(expect = FORBIDDEN, desc = "The element was lost, or the interrupt was delivered twice.")
@State
public class InterruptAgainstOffer {
  private final Fixture fixture = Fixture.holding(4, 0, 1);
  private final Interrupt interrupt = new Interrupt();

  @Actor
  public void producer() {
    fixture.offer(1);
    interrupt.send();
  }

  @Actor
  public void consumer(LLL_Result r) {
    interrupt.expect();
    r.r1 = fixture.take();
    r.r2 = interrupt.isPending();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
