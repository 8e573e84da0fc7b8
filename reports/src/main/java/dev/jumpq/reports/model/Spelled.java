package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constants are spelled in lower case with hyphens, in files and in reports. */
public interface Spelled {
  String name();

  @JsonValue
  default String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
