package dev.jumpq.harness.litmus.resize;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.jumpq.harness.litmus.Fixture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Description(
    "The consumer takes the element that linked a chunk. If JUMP is visible before"
        + " the index store that ends the resize, the consumer is ahead of the producer"
        + " index. The outcome is that poll, size, then isEmpty.")
@Outcome(id = "null, 0, true", expect = ACCEPTABLE, desc = "The offer came last.")
@Outcome(
    id = {"null, 0, false", "null, 1, false"},
    expect = ACCEPTABLE_INTERESTING,
    desc = "The offer fell between the calls.")
@Outcome(id = "1, 0, true", expect = ACCEPTABLE, desc = "The offer came first.")
@Outcome(
    id = {"1, -1, true", "1, -1, false"},
    expect = FORBIDDEN,
    desc = "The consumer overtook the producer index.")
@Outcome(expect = FORBIDDEN, desc = "size or isEmpty contradicts the calls before it.")
@State
public class SizeAcrossLink {
  private final Fixture fixture = Fixture.holding(2, 1, 1);

  @Actor
  public void producer() {
    fixture.offer(1);
  }

  @Actor
  public void consumer(LLL_Result r) {
    fixture.poll();
    r.r1 = fixture.poll();
    r.r2 = fixture.queue().size();
    r.r3 = fixture.queue().isEmpty();
  }
}
