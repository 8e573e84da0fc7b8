package dev.jumpq.harness.audit;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Options;
import dev.jumpq.harness.run.Property;
import java.util.function.Function;

/**
 * One scenario on one subject.
 *
 * @param property the check of {@code verify} that it belongs to
 * @param script which of that check's scenarios it is; empty for a litmus test
 */
record Probe(
    Property property, String subject, String script, Function<Options, Exploration> explorer) {
  /** The same for the same scenario in any build. */
  String key() {
    return "%s [%s] %s".formatted(property.name(), subject, script).strip();
  }

  String name() {
    return property.name();
  }
}
