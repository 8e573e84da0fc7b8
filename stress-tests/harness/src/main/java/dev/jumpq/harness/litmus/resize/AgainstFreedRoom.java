package dev.jumpq.harness.litmus.resize;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "A producer finds the chunk full just as the consumer frees a slot in it. Linking"
        + " and wrapping around are both right, but JUMP needs a slot that is free. The"
        + " outcome is the size after the consumer's poll, then what the queue holds.")
@Outcome(
    id = "2, 12",
    expect = ACCEPTABLE,
    desc = "The consumer came first, and the ring was reused.")
@Outcome(
    id = "3, 12",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The consumer fell between the offers.")
@Outcome(id = "4, 12", expect = ACCEPTABLE, desc = "The producer came first.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class AgainstFreedRoom {
  private final Fixture fixture = Fixture.holding(4, 3, 2);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
  }

  @Actor
  public void consumer(LL_Result r) {
    fixture.poll();
    r.r1 = fixture.queue().size();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
