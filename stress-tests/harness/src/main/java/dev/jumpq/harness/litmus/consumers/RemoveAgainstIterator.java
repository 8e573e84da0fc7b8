package dev.jumpq.harness.litmus.consumers;

import static dev.jumpq.harness.subject.Trait.ITERATOR;
import static dev.jumpq.harness.subject.Trait.MANY_CONSUMERS;
import static dev.jumpq.harness.subject.Trait.REMOVAL;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

@JCStressTest
@Description(
    "A removal may move other elements, and an iterator must still show each once. The"
        + " outcome is what it shows beside the removal of element 3.")
@Needs({MANY_CONSUMERS, REMOVAL, ITERATOR})
@Outcome(id = "124", expect = ACCEPTABLE, desc = "The removal came first.")
@Outcome(id = "1234", expect = ACCEPTABLE, desc = "The iterator came first.")
@Outcome(expect = FORBIDDEN, desc = "It showed an element twice, or missed one that stayed.")
@State
public class RemoveAgainstIterator {
  private final Fixture fixture = Fixture.holding(2, 0, 4).withElements(4);

  @Actor
  public void remover() {
    fixture.remove(3);
  }

  @Actor
  public void observer(L_Result r) {
    r.r1 = fixture.iterate();
  }
}
