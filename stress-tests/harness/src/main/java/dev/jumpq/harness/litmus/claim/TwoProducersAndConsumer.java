package dev.jumpq.harness.litmus.claim;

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
    "Two producers claim neighbouring slots and fill them in either order, while the"
        + " consumer polls. It must take them in the order of the claims. The outcome is"
        + " what the consumer took, then what the queue holds.")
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
    id = {"12, none", "21, none"},
    expect = ACCEPTABLE,
    desc = "The consumer took both new elements.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class TwoProducersAndConsumer {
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
    r.r1 = fixture.poll(2);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
