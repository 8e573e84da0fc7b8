package dev.jumpq.harness.litmus.close;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
import static dev.jumpq.harness.subject.Trait.CLOSE;
import static dev.jumpq.harness.subject.Trait.PUT;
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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "The consumer makes room for a blocked producer, and then closes. put must add"
        + " its element before the close, or throw and add nothing. The outcome is put, then"
        + " what the queue holds.")
@Needs({CLOSE, PUT, BOUNDED, STRICT})
@Outcome(id = "added, 1", expect = ACCEPTABLE, desc = "The producer got the room.")
@Outcome(id = "closed, none", expect = ACCEPTABLE, desc = "close came first.")
@Outcome(expect = FORBIDDEN, desc = "put and the queue disagree about the element.")
@State
public class AfterLastPoll {
  private final Fixture fixture = Fixture.full(1);

  @Actor
  public void producer(LL_Result r) {
    r.r1 = fixture.put(1);
  }

  @Actor
  public void consumer() {
    fixture.poll();
    fixture.close();
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
