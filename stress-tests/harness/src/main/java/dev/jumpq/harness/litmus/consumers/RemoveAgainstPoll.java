package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
import static dev.jumpq.harness.subject.Trait.REMOVAL;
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
    "A task is withdrawn while a worker reaches it. Only one of them may get it. The"
        + " outcome is remove of element 2, then two polls, then what the queue holds.")
@Needs({MANY_CONSUMERS, REMOVAL})
@Outcome(id = "true, 13, none", expect = ACCEPTABLE, desc = "The removal came in time.")
@Outcome(id = "false, 12, 3", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class RemoveAgainstPoll {
  private final Fixture fixture = Fixture.holding(2, 0, 3).withElements(3);

  @Actor
  public void remover(LLL_Result r) {
    r.r1 = fixture.remove(2);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r2 = fixture.poll(2);
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
