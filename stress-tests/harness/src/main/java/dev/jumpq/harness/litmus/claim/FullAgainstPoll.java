package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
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
    "A producer meets a full queue while the consumer makes room. An offer that is"
        + " accepted must not touch the slot before the consumer is done with it. The"
        + " outcome is the offer's result, poll, then what the queue holds.")
@Needs(BOUNDED)
@Outcome(
    id = "false, old, none",
    expect = ACCEPTABLE,
    desc = "The offer came first and found the queue full.")
@Outcome(id = "true, old, 1", expect = ACCEPTABLE, desc = "The poll came first and made room.")
@Outcome(
    expect = FORBIDDEN,
    desc = "The new element and an old one shared a slot, or one was lost.")
@State
public class FullAgainstPoll {
  private final Fixture fixture = Fixture.nearlyFull(2, 0);

  @Actor
  public void producer1(LLL_Result r) {
    r.r1 = fixture.offer(1);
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
