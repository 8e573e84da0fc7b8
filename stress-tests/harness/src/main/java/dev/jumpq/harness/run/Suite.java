package dev.jumpq.harness.run;

import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import java.util.List;

/**
 * A family of checks that run on any subject. A subclass is public, with a public constructor
 * without arguments: the parent lists its trials, and a child JVM runs them.
 */
public abstract class Suite {
  private final String name;
  private final double share;

  /**
   * Names a suite.
   *
   * @param name what follows {@code --suite}
   * @param share its part of the budget, relative to the other suites. Unused time goes to later
   *     ones
   */
  protected Suite(String name, double share) {
    this.name = name;
    this.share = share;
  }

  public final String name() {
    return name;
  }

  final double share() {
    return share;
  }

  /** The same list in every JVM and for every subject. */
  public abstract List<? extends Trial> trials();

  /** Loads a subject in the child JVM. */
  public Subject load(SubjectSpec spec) {
    return Subject.load(spec);
  }

  public List<String> jvmFlags() {
    return List.of();
  }
}
