package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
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
    "The consumer makes room beside a blocked producer, offers an element itself, and"
        + " polls again. Whoever loses the first free place, the blocked producer must get"
        + " one. The outcome is put, the offer, then what the queue holds.")
@Needs({PUT, BOUNDED, MANY_PRODUCERS})
@Outcome(
    id = "added, false, 1",
    expect = ACCEPTABLE,
    desc = "The blocked producer got the first place.")
@Outcome(
    id = "added, true, 21",
    expect = ACCEPTABLE,
    desc = "The offer got the first place, and the blocked producer the second.")
@Outcome(expect = FORBIDDEN, desc = "The capacity was exceeded, or an element was lost.")
@State
public class PutAgainstOffer {
  private final Fixture fixture = Fixture.full(2);

  @Actor
  public void producer(LLL_Result r) {
    r.r1 = fixture.put(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    fixture.poll();
    r.r2 = fixture.offer(2);
    fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
