package dev.jumpq.reports.model;

/** A memory model. The strongest comes first, and each allows all that those before it do. */
public enum ModelName implements Spelled {
  SEQUENTIAL("on any machine"),
  TSO("also on x86-64"),
  WEAK("needs Arm or a reordering JIT"),
  JAVA("allowed by the language only");

  private final String reach;

  ModelName(String reach) {
    this.reach = reach;
  }

  /** Where a fault occurs that no stronger model allows. */
  public String reach() {
    return reach;
  }
}
