package dev.jumpq.harness.run;

import dev.jumpq.reports.model.Check;
import java.util.List;

/** A trial that decides one property. */
public interface SingleTrial extends Trial {
  Property property();

  /** Gives the property's check its verdict, and returns it. */
  Check.Builder decide(Session session, Check.Builder check) throws Exception;

  @Override
  default List<Property> properties() {
    return List.of(property());
  }

  @Override
  default void run(Session session) throws Exception {
    session.report(decide(session, session.check(property())));
  }
}
