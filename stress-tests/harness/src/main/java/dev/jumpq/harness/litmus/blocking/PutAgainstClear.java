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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "A producer parks on a full queue as the consumer clears it, which must wake the"
        + " producer. The outcome is how the element got in, then what the queue holds.")
@Needs({PUT, BOUNDED})
@Outcome(
    id = "added, 1",
    expect = ACCEPTABLE,
    desc = "The queue was full, so the producer called put, and went on.")
@Outcome(id = "at once, 1", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(
    id = {"added, none", "at once, none"},
    expect = ACCEPTABLE,
    desc = "clear removed the new element too.")
@Outcome(expect = FORBIDDEN, desc = "An old element outlived clear, or the new one was doubled.")
@State
public class PutAgainstClear {
  private final Fixture fixture = Fixture.full(1);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.offer(1) ? "at once" : fixture.put(1);
  }

  @Actor
  public void consumer() {
    fixture.clear();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
