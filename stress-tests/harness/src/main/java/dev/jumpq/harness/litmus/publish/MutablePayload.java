package dev.jumpq.harness.litmus.publish;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

@JCStressTest
@Description(
    "A producer writes a plain field and then offers the object. The write must"
        + " happen before what follows the poll. The outcome is the field as the consumer"
        + " read it.")
@Outcome(id = "null", expect = ACCEPTABLE, desc = "The poll came first.")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The consumer saw the write.")
@Outcome(id = "unpublished", expect = FORBIDDEN, desc = "The element arrived before its contents.")
@Outcome(expect = FORBIDDEN, desc = "poll returned something that nobody offered.")
@State
public class MutablePayload {
  private final Fixture fixture = Fixture.holding(4, 0, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(L_Result r) {
    r.r1 = fixture.poll();
  }
}
