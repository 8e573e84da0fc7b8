package dev.jumpq.harness.litmus;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.List;

/** Runs one litmus test on some engine, unless the subject's stated capacity rules it out. */
public interface LitmusTrial extends SingleTrial {
  LitmusTest test();

  /** Gives the check its outcomes and a verdict on them, and returns it. */
  Check.Builder sample(Session session, Check.Builder check) throws Exception;

  @Override
  default Property property() {
    return test().property();
  }

  @Override
  default List<Trait> needs() {
    return test().needs();
  }

  @Override
  default Check.Builder decide(Session session, Check.Builder check) throws Exception {
    return test().isRuledOut(check) ? check : test().finish(sample(session, check));
  }
}
