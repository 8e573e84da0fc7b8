package dev.jumpq.explorer.model;

import java.util.Arrays;
import java.util.Locale;

/** What memory may do. The strongest comes first, and each allows all that those before it do. */
public enum MemoryModel {
  /** Interleavings. */
  SEQUENTIAL("on any machine"),
  /** A store buffer for each thread, which volatile stores, updates and full fences drain. */
  TSO("also on x86-64"),
  /**
   * As {@link #JAVA}, but an access through a loaded reference follows that load, {@code unpark}
   * publishes, and a weak CAS is as strong as HotSpot makes it.
   */
  WEAK("needs Arm or a reordering JIT"),
  /** All that the specifications allow. */
  JAVA("allowed by the language only");

  /** The system property that names the model of {@link Options#defaults()}. */
  public static final String PROPERTY = "jumpq.model";

  private final String reach;

  MemoryModel(String reach) {
    this.reach = reach;
  }

  /**
   * The model with this {@link #id}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static MemoryModel named(String id) {
    return Arrays.stream(values())
        .filter(model -> model.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "'" + id + "' is no memory model: use sequential, tso, weak or java"));
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Where a violation occurs that no stronger model allows. */
  public String reach() {
    return reach;
  }

  public boolean isStrongerThan(MemoryModel other) {
    return compareTo(other) < 0;
  }

  /** There is none after {@link #JAVA}. */
  public MemoryModel nextWeaker() {
    return Arrays.stream(values()).filter(this::isStrongerThan).findFirst().orElseThrow();
  }

  /** What a reader must know of a pass under a model other than {@link #JAVA}. */
  public String caveat() {
    return "Searched under the %s model, which allows less than Java does: a pass holds for it alone."
        .formatted(id());
  }
}
