package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One result of a litmus test.
 *
 * @param count samples on hardware, or executions in the explorer; 0 for an outcome that is
 *     declared but never occurred
 */
public record Outcome(
    String id,
    Expect expect,
    @JsonInclude(JsonInclude.Include.ALWAYS) long count,
    String description) {
  public Outcome {
    Fields.required(id, "id");
    Fields.required(expect, "expect");
    description = Fields.text(description);
    if (count < 0) {
      throw new IllegalArgumentException("count " + count + " is negative");
    }
  }

  /** A missing count must not be read as an outcome that never occurred. */
  @JsonCreator
  static Outcome read(
      @JsonProperty("id") String id,
      @JsonProperty("expect") Expect expect,
      @JsonProperty("count") @Nullable Long count,
      @JsonProperty("description") String description) {
    return new Outcome(id, expect, Fields.required(count, "count"), description);
  }
}
