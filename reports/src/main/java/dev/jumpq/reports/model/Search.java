package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonValue;

/** Whether a search covered every execution within its bounds, or only some. */
public enum Search {
  EXHAUSTIVE("exhaustive"),
  SAMPLED("sampled");

  private final String id;

  Search(String id) {
    this.id = id;
  }

  @JsonValue
  public String id() {
    return id;
  }
}
