package dev.jumpq.harness.litmus.publish;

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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "One producer may learn from a limit that the other cached that a slot is free"
        + " again. The consumer's clearing of that slot must happen before its store all the"
        + " same. The outcome is what the consumer took, then what the queue holds.")
@Needs(MANY_PRODUCERS)
@Outcome(
    id = {"none, 12", "none, 21"},
    expect = ACCEPTABLE,
    desc = "The consumer took neither new element.")
@Outcome(
    id = {"1, 2", "2, 1"},
    expect = ACCEPTABLE,
    desc = "The consumer took the first new element.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class WrapAroundWithTwoProducers {
  private final Fixture fixture = Fixture.recycled(4, 2, 2);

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
    r.r1 = fixture.poll(3);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
