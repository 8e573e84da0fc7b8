package dev.jumpq.reports.text;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Spells a command so that a POSIX shell passes on exactly its arguments. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:,@%+-][\\w./:,@%+=-]*");

  private Shell() {}

  public static String quote(List<String> arguments) {
    StringJoiner command = new StringJoiner(" ");
    for (String argument : arguments) {
      command.add(
          PLAIN.matcher(argument).matches()
              ? argument
              : "'" + argument.replace("'", "'\\''") + "'");
    }
    return command.toString();
  }
}
