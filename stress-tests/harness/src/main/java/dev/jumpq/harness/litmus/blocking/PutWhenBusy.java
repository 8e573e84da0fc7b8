package dev.jumpq.harness.litmus.blocking;

import static dev.jumpq.harness.subject.Trait.BOUNDED;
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
    "After a long run of elements, a producer may spin or yield before it parks, and"
        + " must still not miss free room. The outcome is how the element got in, poll, then"
        + " what the queue holds.")
@Needs({PUT, BOUNDED})
@Outcome(
    id = "added, old, 1",
    expect = ACCEPTABLE,
    desc = "The queue was full, so the producer called put, and went on.")
@Outcome(id = "at once, old, 1", expect = ACCEPTABLE, desc = "The consumer came first.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, doubled or out of order.")
@State
public class PutWhenBusy {
  private final Fixture fixture = Fixture.busyAndFull();

  @Actor
  public void producer(LLL_Result r) {
    r.r1 = fixture.offer(1) ? "at once" : fixture.put(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    r.r2 = fixture.poll();
  }

  @Arbiter
  public void afterwards(LLL_Result r) {
    r.r3 = fixture.rest();
  }
}
