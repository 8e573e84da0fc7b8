package dev.jumpq.explorer.model;

import java.util.List;

/**
 * An access, fence or other action, with its whole calling context.
 *
 * @param stack never empty; the innermost frame comes first. That is the field or array
 *     instruction, or the call of {@code VarHandle} or {@code Unsafe}, which for an atomic class or
 *     a field updater lies inside the JDK
 * @param field {@code "producerIndex"} for a field, {@code "Object[]"} for an array element, the
 *     class for an allocation, {@code "Owner.name"} for a call, and "" for a fence
 * @param mode what the code asks for, before any {@link Options#withModes policy}
 */
public record Site(List<Frame> stack, SiteType kind, String field, Mode mode) {

  /** What happens at a site. An atomic update has two sites, one for each half. */
  public enum SiteType {
    READ,
    WRITE,
    UPDATE_READ,
    UPDATE_WRITE,
    FENCE,
    ALLOCATION,
    CALL,
    /** Monitors, parking, interrupts, call marks and throws, which no policy can change. */
    OTHER
  }

  public Site {
    stack = List.copyOf(stack);
  }

  /** The innermost frame outside the JDK, or the innermost of all if there is none. */
  public Frame source() {
    return stack.stream().filter(frame -> !frame.inJdk()).findFirst().orElse(stack.get(0));
  }

  @Override
  public String toString() {
    return kind + " " + mode + " " + field + " at " + source();
  }
}
