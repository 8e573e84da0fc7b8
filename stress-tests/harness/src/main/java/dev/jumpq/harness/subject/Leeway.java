package dev.jumpq.harness.subject;

/**
 * Where a subject may depart from the specification. This is all that {@code --relaxed} means.
 *
 * @param relaxed the subject is declared {@code --relaxed}
 * @param relaxedDrain a drain is a run of relaxed polls
 * @param weakTraversal the subject does not promise that a traversal beside other threads shows
 *     each element that is there throughout, once and in order
 */
public record Leeway(boolean relaxed, boolean relaxedDrain, boolean weakTraversal) {
  /**
   * Whether the method may miss an offer that overlaps it. A count then leaves out that offer's
   * element, and any other method may find no element at all.
   */
  public boolean mayMissOffer(QueueMethod method) {
    return switch (method) {
      case POLL,
          PEEK,
          RELAXED_POLL,
          RELAXED_PEEK,
          TIMED_POLL,
          PATIENT_POLL,
          TIMED_DRAIN,
          REMOVE_HEAD,
          CLEAR,
          SIZE,
          IS_EMPTY ->
          relaxed;
      default -> relaxed && (method.removesByValue() || method.isTraversal());
    };
  }
}
