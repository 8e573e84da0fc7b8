package dev.jumpq.explorer;

import java.util.List;

/**
 * Something wrong, with the shortest execution found that shows it.
 *
 * @param summary one line: the outcome id, the exception, where threads wait, or the judge's words
 * @param threads the names that {@link Step#thread()} indexes
 * @param steps in an order that is as near to an interleaving as the execution allows. Accesses to
 *     memory that only one thread used, or that nobody wrote, are left out. A hang ends with a
 *     {@link Step.Kind#STUCK} step for each unfinished thread
 */
public record Violation(Kind kind, String summary, List<String> threads, List<Step> steps) {

  /** Why an execution is wrong. */
  public enum Kind {
    /** The summary is the outcome's id. */
    FORBIDDEN_OUTCOME,
    HANG,
    EXCEPTION,
    /** A scenario's judge rejected the history. */
    REJECTED_HISTORY
  }

  public Violation {
    threads = List.copyOf(threads);
    steps = List.copyOf(steps);
  }
}
