package dev.jumpq.harness.run;

import dev.jumpq.harness.subject.Trait;
import java.time.Duration;
import java.util.List;

/**
 * One piece of work on one subject, which decides one or more properties. A property that it leaves
 * undecided is inconclusive, unless the subject's code hung or threw: that is a failure.
 */
public interface Trial {
  List<Property> properties();

  /** Runs in a child JVM, and calls {@link Session#report} once for each property. */
  void run(Session session) throws Exception;

  /** A subject that lacks one of these gets its checks listed as unsupported. */
  default List<Trait> needs() {
    return List.of();
  }

  /** Its part of the suite's time, relative to the other trials. */
  default double weight() {
    return 1;
  }

  /**
   * How long it may be silent before it counts as stalled: since its last {@link Session#progress}
   * or, if it calls none, since its deadline.
   */
  default Duration patience() {
    return Duration.ofSeconds(3);
  }
}
