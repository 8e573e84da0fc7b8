package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.model.OutcomeCount;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What decides whether an execution that ran to its end is acceptable. */
public sealed interface Referee {
  /** The outcome of a termination test whose actor never returns. */
  String STALE = "STALE";

  /**
   * A test's declared outcomes.
   *
   * @param declarations gives the one that covers an outcome's id
   * @param awaited in a termination test, the thread whose end is the outcome; otherwise -1
   */
  record Declared(
      List<OutcomeCount> outcomes, Function<String, OutcomeCount> declarations, int awaited)
      implements Referee {
    @Override
    public boolean acceptsHang() {
      return awaited >= 0 && !declarations.apply(STALE).expectation().fails();
    }
  }

  /** A scenario's judge. */
  record Judged(Function<History, Optional<String>> judge) implements Referee {}

  default boolean acceptsHang() {
    return false;
  }
}
