package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.CLOSE;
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
    "A full queue is closed as a producer parks in put, which must throw and add"
        + " nothing. The outcome is isClosed before the wait, put, then what the queue"
        + " holds.")
@Needs({CLOSE, PUT, BOUNDED})
@Outcome(
    id = "false, closed, none",
    expect = ACCEPTABLE,
    desc = "The wait began first, and close ended it.")
@Outcome(id = "true, closed, none", expect = ACCEPTABLE, desc = "close came first.")
@Outcome(expect = FORBIDDEN, desc = "The wait ended in another way, or the elements changed.")
@State
public class AgainstBlockedProducer {
  private final Fixture fixture = Fixture.full(1);

  @Actor
  public void producer(LLL_Result r) {
    r.r1 = fixture.isClosed();
    r.r2 = fixture.put(1);
  }

  @Actor
  public void closer() {
    fixture.close();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
