package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * One result of a litmus test.
 *
 * @param count samples on hardware, or executions in the explorer; 0 for an outcome that is
 *     declared but never occurred
 */
public record Outcome(
    @Required String id,
    @Required Expect expect,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Required long count,
    String description) {
  public Outcome {
    if (count < 0) {
      throw new IllegalArgumentException("count " + count + " is negative");
    }
  }
}
