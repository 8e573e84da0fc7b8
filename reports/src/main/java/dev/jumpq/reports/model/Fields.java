package dev.jumpq.reports.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shared by the records' constructors, which also receive whatever a saved file left out. */
final class Fields {
  private Fields() {}

  static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw new IllegalArgumentException("\"" + name + "\" is missing");
    }
    return value;
  }

  static String text(@Nullable String value) {
    return value == null ? "" : value;
  }

  static <T> List<T> list(@Nullable List<T> values) {
    if (values == null) {
      return List.of();
    }
    for (T value : values) {
      if (value == null) {
        throw new IllegalArgumentException("a list holds null");
      }
    }
    return List.copyOf(values);
  }

  static <V> Map<String, V> orderedMap(@Nullable Map<String, V> values) {
    if (values == null) {
      return Map.of();
    }
    values.forEach((name, value) -> required(value, name));
    return Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  static void checkIndex(String name, int index, int size) {
    if (index < 0 || index >= size) {
      throw new IllegalArgumentException(name + " " + index + " is outside 0.." + (size - 1));
    }
  }
}
