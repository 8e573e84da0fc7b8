package dev.jumpq.harness.ports;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Interruption;
import dev.jumpq.harness.process.Subprocess;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The system's compilers and {@code nm}, as the environment names them. */
record Toolchain(Map<String, String> environment, Path folder, Deadline deadline) {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)+");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern C_STANDARD = Pattern.compile("-std=[^+]*");

  /** The global symbols of some objects and archives. */
  record Symbols(Set<String> defined, Set<String> undefined) {}

  List<String> c() {
    return join(
        program("CC", "cc"), List.of("-O2", "-g", "-pthread"), words("CPPFLAGS"), words("CFLAGS"));
  }

  /** Without {@code CXXFLAGS}, C++ gets {@code CFLAGS}. */
  List<String> cpp() {
    List<String> flags =
        environment.containsKey("CXXFLAGS")
            ? words("CXXFLAGS")
            : words("CFLAGS").stream().filter(C_STANDARD.asMatchPredicate().negate()).toList();
    return join(
        program("CXX", "c++"),
        List.of("-std=gnu++2a", "-O2", "-g", "-pthread"),
        words("CPPFLAGS"),
        flags);
  }

  List<String> libraries() {
    return join(
        words("LDFLAGS"),
        words("LDLIBS"),
        System.getProperty("os.name").equals("Linux")
            ? List.of("-lm", "-ldl", "-lrt")
            : List.of("-lm"));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  static List<String> join(List<String>... parts) {
    return Stream.of(parts).flatMap(List::stream).toList();
  }

  /** A variable may hold a path with spaces, or a command such as {@code ccache gcc}. */
  private List<String> program(String variable, String otherwise) {
    String value = environment.getOrDefault(variable, "");
    if (value.isBlank()) {
      return List.of(otherwise);
    }
    return new File(value).isFile() ? List.of(value) : words(variable);
  }

  private List<String> words(String variable) {
    return WORD.matcher(environment.getOrDefault(variable, ""))
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
        .toList();
  }

  Symbols symbols(List<String> files) throws IOException, InterruptedException, TimeoutException {
    Path listing = folder.resolve("symbols");
    List<String> command = join(program("NM", "nm"), List.of("-g", "-P"), files);
    run(
        "--native: the symbols cannot be read",
        new ProcessBuilder(command).redirectOutput(listing.toFile()));
    Symbols symbols = new Symbols(new HashSet<>(), new HashSet<>());
    for (String line : Files.readAllLines(listing, StandardCharsets.ISO_8859_1)) {
      String[] fields = line.split(" ", 3);
      if (fields.length > 1) {
        // Mach-O puts an underscore before each name.
        String name = fields[0].replaceFirst("^_port_", "port_");
        (fields[1].matches("[Uvw]") ? symbols.undefined : symbols.defined).add(name);
      }
    }
    return symbols;
  }

  /**
   * Runs a tool to its end.
   *
   * @throws BadInputException with {@code failure} and the tool's own words
   */
  void run(String failure, ProcessBuilder command) throws InterruptedException, TimeoutException {
    // A tool that is killed then leaves its own temporary files where they are cleared away.
    command.environment().put("TMPDIR", folder.toString());
    try (Subprocess tool = new Subprocess(command)) {
      boolean ended;
      do {
        ended = tool.hasEnded();
        if (Interruption.requested() || (!ended && deadline.passed())) {
          throw new TimeoutException();
        }
      } while (!ended);
      if (tool.exitCode() != 0) {
        throw new BadInputException(
            "%s (%s, exit %d): %s"
                .formatted(failure, command.command().get(0), tool.exitCode(), tool.output()));
      }
    } catch (IOException missing) {
      throw new BadInputException(
          "--native needs a compiler and nm, which CC, CXX and NM may name: "
              + missing.getMessage(),
          missing);
    }
  }
}
