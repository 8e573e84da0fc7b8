package dev.jumpq.harness.subject;

import dev.jumpq.harness.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text after {@code --queue}, parsed.
 *
 * @param target a class name, or a class name and a static method
 * @param arguments integer and boolean literals and the two placeholders, as typed
 */
record QueueExpression(String target, List<String> arguments) {
  static final String CHUNK = "{chunk}";
  static final String CAPACITY = "{capacity}";

  private static final Pattern CALL =
      Pattern.compile("(?:new\\s+)?([\\p{javaJavaIdentifierPart}.]+)\\s*(?:<>)?\\s*\\(([^()]*)\\)");
  private static final Pattern ARGUMENT =
      Pattern.compile("-?\\d{1,18}|true|false|\\{chunk}|\\{capacity}");

  static QueueExpression parse(String text) {
    Matcher call = CALL.matcher(text.strip());
    if (!call.matches()) {
      throw malformed(text, "expected a call such as my.Queue({chunk},{capacity})");
    }
    List<String> arguments =
        call.group(2).isBlank()
            ? List.of()
            : Arrays.stream(call.group(2).split(",", -1)).map(String::strip).toList();
    for (String argument : arguments) {
      if (!ARGUMENT.matcher(argument).matches()) {
        throw malformed(
            text, "'" + argument + "' is not an integer, a boolean, {chunk} or {capacity}");
      }
    }
    return new QueueExpression(call.group(1), arguments);
  }

  private static BadInputException malformed(String text, String why) {
    return new BadInputException("malformed --queue '" + text + "': " + why);
  }

  /** The arguments with the sizes filled in. */
  List<String> arguments(int chunk, int capacity) {
    return arguments.stream()
        .map(argument -> argument.replace(CHUNK, "" + chunk).replace(CAPACITY, "" + capacity))
        .toList();
  }
}
