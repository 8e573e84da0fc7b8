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
    "A producer links one chunk after another while the consumer follows. Each link"
        + " must lead to the right chunk, with that chunk's own mask. The outcome is what"
        + " the consumer took, then what the queue holds.")
@Outcome(id = "none, 1234", expect = ACCEPTABLE, desc = "The consumer ran ahead of every offer.")
@Outcome(
    id = {"1, 234", "12, 34"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The consumer caught up with the producer.")
@Outcome(id = "123, 4", expect = ACCEPTABLE, desc = "The producer stayed ahead.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class BackToBack {
  private final Fixture fixture = Fixture.holding(2, 1, 4);

  @Actor
  public void producer() {
    fixture.offer(1);
    fixture.offer(2);
    fixture.offer(3);
    fixture.offer(4);
  }

  @Actor
  public void consumer(LL_Result r) {
    r.r1 = fixture.poll(4);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
