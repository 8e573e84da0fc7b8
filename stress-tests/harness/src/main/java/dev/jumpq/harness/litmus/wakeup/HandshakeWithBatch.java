package dev.jumpq.harness.litmus.wakeup;

import static dev.jumpq.harness.subject.Trait.MANY_PRODUCERS;
import static dev.jumpq.harness.subject.Trait.OFFER_BATCH;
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
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Description(
    "As Handshake, but the producer adds a batch, which claims its positions in a step of"
        + " its own. The outcome is the flag, then isEmpty.")
@Needs({MANY_PRODUCERS, OFFER_BATCH})
@Outcome(
    id = "true, true",
    expect = ACCEPTABLE,
    desc = "The producer saw the flag, and will wake the consumer.")
@Outcome(
    id = "false, false",
    expect = ACCEPTABLE,
    desc = "The consumer saw the batch, and stays awake.")
@Outcome(id = "true, false", expect = ACCEPTABLE_INTERESTING, desc = "Each saw the other.")
@Outcome(
    id = "false, true",
    expect = FORBIDDEN,
    desc = "Neither saw the other: the wake-up is lost.")
@State
public class HandshakeWithBatch {
  private final Fixture fixture = Fixture.holding(4, 0, 2);
  private volatile boolean sleeping;

  @Actor
  public void producer(LL_Result r) {
    fixture.offerBatch(2);
    r.r1 = sleeping;
  }

  @Actor
  public void consumer(LL_Result r) {
    sleeping = true;
    r.r2 = fixture.queue().isEmpty();
  }
}
