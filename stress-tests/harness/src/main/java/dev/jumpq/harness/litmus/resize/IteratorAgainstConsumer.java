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
    "An iterator follows links while the consumer cuts them off behind itself. It"
        + " must not mistake a consumed link for a chunk, or show JUMP. The outcome is what"
        + " the iterator showed.")
@Needs(ITERATOR)
@Outcome(id = "123", expect = ACCEPTABLE, desc = "The iterator came first.")
@Outcome(
    id = {"13", "23"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The iterator overlapped the polls.")
@Outcome(id = "3", expect = ACCEPTABLE, desc = "The polls came first.")
@Outcome(
    id = {"none", "1", "2", "12"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The iterator gave up at a consumed link, before the element that stayed.")
@Outcome(id = "foreign", expect = FORBIDDEN, desc = "The iterator showed a marker or null.")
@Outcome(expect = FORBIDDEN, desc = "The iterator showed a duplicate, or elements out of order.")
@State
public class IteratorAgainstConsumer {
  private final Fixture fixture = Fixture.holding(2, 0, 3).withElements(3);

  @Actor
  public void consumer() {
    fixture.poll(2);
  }

  @Actor
  public void observer(L_Result r) {
    r.r1 = fixture.iterate();
  }
}
