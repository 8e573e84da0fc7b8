package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.CLOSE;
import static dev.jumpq.harness.subject.Trait.STRICT;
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
import org.openjdk.jcstress.infra.results.LLLL_Result;

@JCStressTest
@Description(
    "The consumer closes the queue and empties it as a producer claims a position. If"
        + " the test for closing and the claim are two steps, an accepted element is never"
        + " delivered. The outcome is the offer, what the consumer polled after its close,"
        + " isClosed, then what the queue holds.")
@Needs({CLOSE, STRICT})
@Outcome(
    id = "true, 1, true, none",
    expect = ACCEPTABLE,
    desc = "The producer came first, and was delivered.")
@Outcome(id = "false, none, true, none", expect = ACCEPTABLE, desc = "close came first.")
@Outcome(
    id = "true, none, true, 1",
    expect = FORBIDDEN,
    desc = "The queue was closed and empty, and then accepted an element.")
@Outcome(expect = FORBIDDEN, desc = "The queue opened again, or an element was lost.")
@State
public class AgainstClaim {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer(LLLL_Result r) {
    r.r1 = fixture.offer(1);
  }

  @Actor
  public void consumer(LLLL_Result r) {
    fixture.close();
    r.r2 = fixture.poll(1);
  }

  @Arbiter
  public void afterwards(LLLL_Result r) {
    r.r3 = fixture.isClosed();
    r.r4 = fixture.rest();
  }
}
