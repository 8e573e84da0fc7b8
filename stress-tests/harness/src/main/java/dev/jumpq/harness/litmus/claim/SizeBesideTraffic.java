package dev.jumpq.harness.litmus.claim;

import static dev.jumpq.harness.subject.Trait.EXACT_SIZE;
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
    "size reads two indices one after the other, while another thread moves both. The"
        + " queue holds one or two elements throughout, and an observer must get one of"
        + " those numbers. The outcome is size, then isEmpty.")
@Needs(EXACT_SIZE)
@Outcome(
    id = "1, false",
    expect = ACCEPTABLE,
    desc = "The observer looked while one element was there.")
@Outcome(
    id = "2, false",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The observer looked between an offer and its poll.")
@Outcome(
    id = {"0, false", "3, false"},
    expect = FORBIDDEN,
    desc = "size mixed indices from different moments.")
@Outcome(expect = FORBIDDEN, desc = "The queue seemed empty, or had a size that it never had.")
@State
public class SizeBesideTraffic {
  private final Fixture fixture = Fixture.holding(4, 1, 2);

  @Actor
  public void worker() {
    fixture.offer(1);
    fixture.poll();
    fixture.offer(2);
    fixture.poll();
  }

  @Actor
  public void observer(LL_Result r) {
    r.r1 = fixture.queue().size();
    r.r2 = fixture.queue().isEmpty();
  }
}
