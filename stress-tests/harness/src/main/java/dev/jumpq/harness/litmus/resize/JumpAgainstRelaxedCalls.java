package dev.jumpq.harness.litmus.resize;

import static dev.jumpq.harness.subject.Trait.RELAXED_PEEK;
import static dev.jumpq.harness.subject.Trait.RELAXED_POLL;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import dev.jumpq.harness.litmus.Needs;
import dev.jumpq.harness.subject.QueueMethod;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "A producer links a chunk while the consumer reaches the end of the old one."
        + " Whoever sees JUMP must also see the link and the first element behind it."
        + " relaxedPeek and relaxedPoll may miss the element, but what one has shown the"
        + " other must deliver. The outcome is relaxedPeek, relaxedPoll, then what the queue"
        + " holds.")
@Needs({RELAXED_PEEK, RELAXED_POLL})
@Outcome(
    id = "null, null, 1",
    expect = ACCEPTABLE,
    desc = "The offer came last, or was still in flight.")
@Outcome(
    id = "null, 1, none",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The offer fell between the two calls.")
@Outcome(id = "1, 1, none", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(
    id = "1, null, 1",
    expect = FORBIDDEN,
    desc = "relaxedPoll missed an element that relaxedPeek had shown.")
@Outcome(
    expect = FORBIDDEN,
    desc = "An element was refused, lost, duplicated, out of order or not safely" + " published.")
@State
public class JumpAgainstRelaxedCalls {
  private final Fixture fixture = Fixture.holding(2, 1, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    fixture.poll();
    r.r1 = fixture.seen(fixture.adapter().call(QueueMethod.RELAXED_PEEK, fixture.queue()));
    r.r2 = fixture.taken(fixture.adapter().call(QueueMethod.RELAXED_POLL, fixture.queue()));
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
