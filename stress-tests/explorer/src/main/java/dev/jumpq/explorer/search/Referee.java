package dev.jumpq.explorer.search;

import dev.jumpq.explorer.History;
import dev.jumpq.explorer.JcstressTest;
import java.util.Optional;
import java.util.function.Function;

/** What decides whether an execution that ran to its end is acceptable. */
public sealed interface Referee {
  /** A test's declared outcomes. */
  record Declared(JcstressTest test) implements Referee {}

  /** A scenario's judge. */
  record Judged(Function<History, Optional<String>> judge) implements Referee {}
}
