package dev.jumpq.harness.cli;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** The value of {@code --budget}, such as {@code 90s}, {@code 3m} or {@code 1h30m}. */
public record Budget(String text, Duration time) {
  private static final Duration LONGEST = Duration.ofDays(30);
  private static final Pattern PART = Pattern.compile("\\G(\\d{1,9}(?:\\.\\d{1,9})?)(ms|s|m|h)");
  private static final Map<String, Long> UNIT_MILLIS =
      Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L);

  static Budget parse(String text) {
    double millis = 0;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      long unit = Objects.requireNonNull(UNIT_MILLIS.get(part.group(2)));
      millis += Double.parseDouble(part.group(1)) * unit;
    }
    if (end != text.length() || millis < 1 || millis > LONGEST.toMillis()) {
      throw new TypeConversionException(
          "'" + text + "' is not a time such as 90s, 3m or 1h30m, from 1ms to 720h");
    }
    return new Budget(text, Duration.ofMillis((long) millis));
  }
}
