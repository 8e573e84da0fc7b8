package dev.jumpq.harness.litmus.resize;

import static dev.jumpq.harness.subject.Trait.ITERATOR;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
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
    "An iterator walks the queue while a producer links chunks. It must follow the"
        + " links and never show JUMP. The outcome is what the iterator showed.")
@Needs(ITERATOR)
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The iterator came first.")
@Outcome(
    id = {"12", "13"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The iterator overlapped the offers.")
@Outcome(id = "123", expect = ACCEPTABLE, desc = "The offers came first.")
@Outcome(id = "foreign", expect = FORBIDDEN, desc = "The iterator showed a marker or null.")
@Outcome(id = "unpublished", expect = FORBIDDEN, desc = "An element arrived before its contents.")
@Outcome(
    expect = FORBIDDEN,
    desc =
        "The iterator missed the element that was there throughout, or showed a"
            + " duplicate or elements out of order.")
@State
public class IteratorAcrossLink {
  private final Fixture fixture = Fixture.holding(2, 0, 3).withElements(1);

  @Actor
  public void producer() {
    fixture.offer(2);
    fixture.offer(3);
  }

  @Actor
  public void observer(L_Result r) {
    r.r1 = fixture.iterate();
  }
}
