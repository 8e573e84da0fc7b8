package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;

/**
 * One result of a litmus test.
 *
 * @param count samples on hardware, or executions in the explorer; 0 for an outcome that is
 *     declared but never occurred
 */
public record Outcome(
    String id,
    Expect expect,
    @JsonInclude(JsonInclude.Include.ALWAYS)
        @JsonProperty(required = true)
        @JsonSetter(nulls = Nulls.FAIL)
        long count,
    String description) {
  public Outcome {
    Fields.required(id, "id");
    Fields.required(expect, "expect");
    description = Fields.text(description);
    if (count < 0) {
      throw new IllegalArgumentException("count " + count + " is negative");
    }
  }
}
