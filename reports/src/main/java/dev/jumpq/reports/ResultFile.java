package dev.jumpq.reports;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a run into {@code result.json} and back, and says what is wrong with a bad file. */
final class ResultFile {
  private static final long MAX_MEGABYTES = 512;
  private static final DefaultIndenter INDENTER = new DefaultIndenter("  ", "\n");
  private static final ObjectWriter WRITER =
      Json.MAPPER.writer(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                      .withObjectEmptySeparator("")
                      .withArrayEmptySeparator(""))
              .withObjectIndenter(INDENTER)
              .withArrayIndenter(INDENTER));

  private ResultFile() {}

  static byte[] toBytes(Run run) {
    try {
      return WRITER.writeValueAsBytes(run);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static Run read(Path file) {
    try {
      if (Files.size(file) > MAX_MEGABYTES << 20) {
        throw new ReportException(file + ": larger than the limit of " + MAX_MEGABYTES + " MB");
      }
      return parse(file, Files.readAllBytes(file));
    } catch (IOException e) {
      throw new ReportException("cannot read " + file + ": " + ReportException.cause(e), e);
    }
  }

  private static Run parse(Path file, byte[] content) throws IOException {
    try (JsonParser parser = Json.MAPPER.createParser(content)) {
      checkVersion(file, content);
      Run run = parser.readValueAs(Run.class);
      if (parser.nextToken() != null) {
        throw new ReportException(
            at(file, parser.currentLocation()) + "more follows the end of the result");
      }
      return run;
    } catch (JsonProcessingException e) {
      boolean truncated =
          (e.getCause() == null ? e : e.getCause()) instanceof JsonParseException syntax
              && (syntax instanceof JsonEOFException
                  || syntax.getLocation().getByteOffset() >= content.length);
      throw new ReportException(
          at(file, e.getLocation()) + (truncated ? "the file is truncated" : explain(e)), e);
    }
  }

  /** Comes first, because a newer file may differ in ways that would pass for damage. */
  private static void checkVersion(Path file, byte[] content) throws IOException {
    try (JsonParser parser = Json.MAPPER.createParser(content)) {
      String problem = parser.nextToken() == null ? "the file is empty" : versionProblem(parser);
      if (problem != null) {
        throw new ReportException(at(file, parser.currentLocation()) + problem);
      }
    }
  }

  private static @Nullable String versionProblem(JsonParser parser) throws IOException {
    boolean isObject = parser.isExpectedStartObjectToken();
    for (String name; isObject && (name = parser.nextFieldName()) != null; parser.skipChildren()) {
      boolean isWhole = parser.nextToken() == JsonToken.VALUE_NUMBER_INT;
      if (name.equals("schemaVersion")) {
        if (!isWhole || parser.getLongValue() < 1) {
          return "schemaVersion must be a whole number from 1";
        }
        return parser.getLongValue() <= Run.SCHEMA_VERSION
            ? null
            : "schemaVersion %s is newer than this jumpq, which reads version %d; upgrade jumpq"
                .formatted(parser.getText(), Run.SCHEMA_VERSION);
      }
    }
    return "not a jumpq result: it has no \"schemaVersion\"";
  }

  private static String at(Path file, @Nullable JsonLocation location) {
    return file + ":" + (location == null ? 1 : Math.max(1, location.getLineNr())) + ": ";
  }

  private static String explain(JsonProcessingException e) {
    String message = e.getOriginalMessage();
    if (!(e instanceof JsonMappingException mapping)
        || e.getCause() instanceof JsonProcessingException) {
      return "not valid JSON: " + message.replaceFirst(" \\([^()]*\\[Source.*", "");
    }
    if (e instanceof ValueInstantiationException && e.getCause() != null) {
      return path(mapping) + e.getCause().getMessage();
    }
    if (e instanceof InvalidFormatException format) {
      return path(mapping)
          + "\""
          + Words.clip(String.valueOf(format.getValue()), 60)
          + "\" is not "
          + expected(format.getTargetType());
    }
    if (e instanceof InvalidNullException) {
      return path(mapping) + "missing";
    }
    if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
      return path(mapping) + "expected " + expected(mismatch.getTargetType());
    }
    return path(mapping) + message;
  }

  /** Such as {@code checks[3].verdict: }. */
  private static String path(JsonMappingException e) {
    StringBuilder path = new StringBuilder();
    for (JsonMappingException.Reference step : e.getPath()) {
      path.append(
          step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
    }
    return path.isEmpty() ? "" : path.substring(1) + ": ";
  }

  private static String expected(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + Json.toLine(type.getEnumConstants());
    }
    if (type == String.class) {
      return "a string";
    }
    if (type == boolean.class || type == Boolean.class) {
      return "true or false";
    }
    if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
      return "a number";
    }
    return List.class.isAssignableFrom(type) ? "a list" : "an object";
  }
}
