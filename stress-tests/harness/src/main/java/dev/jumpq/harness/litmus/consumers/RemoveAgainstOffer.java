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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "An element is removed as soon as it is offered, from behind a link. The outcome is"
        + " remove of element 3, then what the queue holds.")
@Needs({MANY_CONSUMERS, REMOVAL})
@Outcome(id = "true, 124", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(id = "false, 1234", expect = ACCEPTABLE, desc = "The removal came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or reordered.")
@State
public class RemoveAgainstOffer {
  private final Fixture fixture = Fixture.holding(2, 0, 4).withElements(2);

  @Actor
  public void producer() {
    fixture.offer(3);
    fixture.offer(4);
  }

  @Actor
  public void remover(LL_Result r) {
    r.r1 = fixture.remove(3);
  }

  @Arbiter
  public void afterwards(LL_Result r) {
    r.r2 = fixture.rest();
  }
}
