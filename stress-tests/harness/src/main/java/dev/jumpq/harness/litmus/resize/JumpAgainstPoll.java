package dev.jumpq.harness.litmus.resize;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "A producer links a chunk while the consumer reaches the end of the old one."
        + " Whoever sees JUMP must also see the link and the first element behind it. The"
        + " outcome is two polls, then what the queue holds.")
@Outcome(id = "old, null, 1", expect = ACCEPTABLE, desc = "The offer came last.")
@Outcome(id = "old, 1, none", expect = ACCEPTABLE, desc = "The consumer took the new element.")
@Outcome(
    id = "old, unpublished, none",
    expect = FORBIDDEN,
    desc = "The element arrived before its contents.")
@Outcome(
    id = {"old, foreign, none", "old, foreign, 1"},
    expect = FORBIDDEN,
    desc = "poll returned a marker.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class JumpAgainstPoll {
  private final Fixture fixture = Fixture.holding(2, 1, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r1 = fixture.poll();
    r.r2 = fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
