package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.TAKE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The consumer is interrupted as it parks on an empty queue. take must throw and"
        + " clear the interrupt status, wherever the interrupt lands. The outcome is the"
        + " status before take, take, then the status after.")
@Needs(TAKE)
@Outcome(
    id = "false, interrupted, false",
    expect = ACCEPTABLE,
    desc = "The interrupt came during take.")
@Outcome(
    id = "true, interrupted, false",
    expect = ACCEPTABLE,
    desc = "The interrupt came before take.")
@Outcome(expect = FORBIDDEN, desc = "take returned, or threw and left the status set.")
@State
public class InterruptAgainstSleeper {
  private final Fixture fixture = Fixture.holding(4, 0, 1);
  private final Interrupt interrupt = new Interrupt();

  @Actor
  public void interrupter() {
    interrupt.send();
  }

  @Actor
  public void consumer(LLL_Result r) {
    interrupt.expect();
    r.r1 = Thread.currentThread().isInterrupted();
    r.r2 = fixture.take();
    r.r3 = interrupt.isPending();
  }
}
