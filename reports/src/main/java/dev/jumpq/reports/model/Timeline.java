package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/** The few calls of a recorded history that conflict. */
public record Timeline(List<Call> calls) {

  /**
   * One completed call.
   *
   * @param label such as {@code offer(7) -> true}
   * @param line its line in the history file, or 0 if it came from no file
   */
  public record Call(
      String thread,
      String label,
      @JsonInclude(JsonInclude.Include.ALWAYS) long start,
      @JsonInclude(JsonInclude.Include.ALWAYS) long end,
      long line,
      boolean highlight) {
    public Call {
      if (end < start) {
        throw new IllegalArgumentException("end " + end + " is before start " + start);
      }
    }
  }
}
