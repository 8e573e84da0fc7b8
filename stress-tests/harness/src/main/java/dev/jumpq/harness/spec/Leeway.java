package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;

/**
 * Which calls may miss an offer in flight.
 *
 * @param relaxed the subject is declared {@code --relaxed}: poll, peek, size and isEmpty may
 * @param relaxedDrain a drain is a run of relaxed polls
 */
public record Leeway(boolean relaxed, boolean relaxedDrain) {
  /** A drain with a callback interface of its own is not jumpq's, and need not keep its promise. */
  public static Leeway of(Subject subject) {
    return new Leeway(subject.spec().relaxed(), subject.adapter().isBridged(QueueMethod.DRAIN));
  }
}
