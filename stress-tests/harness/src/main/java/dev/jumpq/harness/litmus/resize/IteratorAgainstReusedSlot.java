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
    "While an iterator is under way, the slots ahead of it are emptied and used"
        + " again, for later elements or for JUMP. What it finds there does not belong to"
        + " its position. The outcome is what the iterator showed.")
@Needs(ITERATOR)
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The iterator came first.")
@Outcome(
    id = {"none", "2", "3", "4", "12", "13", "14", "23", "24", "123", "124", "134", "234", "1234"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The iterator overlapped the other thread, and kept the order.")
@Outcome(id = "34", expect = ACCEPTABLE, desc = "The iterator came last.")
@Outcome(id = "foreign", expect = FORBIDDEN, desc = "The iterator showed a marker or null.")
@Outcome(expect = FORBIDDEN, desc = "The iterator showed a duplicate, or elements out of order.")
@State
public class IteratorAgainstReusedSlot {
  private final Fixture fixture = Fixture.recycled(2, 0, 3).withElements(1);

  @Actor
  public void worker() {
    fixture.poll();
    fixture.offer(2);
    fixture.offer(3);
    fixture.poll();
    fixture.offer(4);
  }

  @Actor
  public void observer(L_Result r) {
    r.r1 = fixture.iterate();
  }
}
