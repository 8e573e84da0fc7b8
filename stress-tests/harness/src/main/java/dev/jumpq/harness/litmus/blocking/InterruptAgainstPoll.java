package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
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
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The consumer interrupts a blocked producer and then makes room. put must throw"
        + " and add nothing, or add its element and leave the interrupt. The outcome is put,"
        + " the interrupt status, then what the queue holds.")
@Needs({PUT, BOUNDED})
@Outcome(
    id = "added, true, 1",
    expect = ACCEPTABLE,
    desc = "The room won, and the interrupt is pending.")
@Outcome(id = "interrupted, false, none", expect = ACCEPTABLE, desc = "The interrupt won.")
@Outcome(
    id = "interrupted, false, 1",
    expect = FORBIDDEN,
    desc = "put threw, yet its element was added.")
@Outcome(expect = FORBIDDEN, desc = "The interrupt was swallowed, or an element was lost.")
@State
public class InterruptAgainstPoll {
  private final Fixture fixture = Fixture.full(1);
  private final Interrupt interrupt = new Interrupt();

  @Actor
  public void producer(LLL_Result r) {
    interrupt.expect();
    r.r1 = fixture.put(1);
    r.r2 = interrupt.isPending();
  }

  @Actor
  public void consumer() {
    interrupt.send();
    fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
