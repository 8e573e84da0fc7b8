package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.CLOSE;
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
    "Two threads close at once. Neither may return before the queue is closed, or"
        + " undo the other. The outcome is what each saw of isClosed beforehand, an offer"
        + " after one close, then isClosed at the end.")
@Needs(CLOSE)
@Outcome(id = "false, false, false, true", expect = ACCEPTABLE, desc = "Both found the queue open.")
@Outcome(
    id = {"true, false, false, true", "false, true, false, true"},
    expect = ACCEPTABLE,
    desc = "One found the queue closed already.")
@Outcome(expect = FORBIDDEN, desc = "The queue was open after a close.")
@State
public class AgainstClose {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer(LLLL_Result r) {
    r.r1 = fixture.isClosed();
    fixture.close();
    r.r3 = fixture.offer(1);
  }

  @Actor
  public void closer(LLLL_Result r) {
    r.r2 = fixture.isClosed();
    fixture.close();
  }

  @Arbiter
  public void afterwards(LLLL_Result r) {
    r.r4 = fixture.isClosed();
  }
}
