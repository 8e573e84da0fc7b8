package dev.jumpq.audit;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import java.util.List;
import java.util.function.Function;

/**
 * One scenario on one subject.
 *
 * @param name the check that it belongs to
 * @param scenario which of that check's scenarios it is, in the same words in any build
 * @param mostExecutions a probe with more executions than this is sampled
 * @param samples how many it then gets
 */
public record Probe(
    String name,
    String description,
    String subject,
    String scenario,
    long mostExecutions,
    long samples,
    Function<Options, Exploration> explorer) {
  /** The same for the same scenario in any build. */
  List<String> key() {
    return List.of(name, subject, scenario);
  }
}
