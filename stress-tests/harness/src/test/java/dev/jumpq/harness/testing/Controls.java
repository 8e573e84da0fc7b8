package dev.jumpq.harness.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Deliberately broken queues. Each is today's queue source with a patch from {@code
 * src/test/resources/controls} applied, so it cannot drift from the real queue.
 *
 * <p>A patch says what it breaks, and then has one or more edits. The old text must occur exactly
 * once in the queue's sources, white space aside:
 *
 * <pre>
 * --- replace
 * old text
 * --- with
 * new text
 * </pre>
 */
public final class Controls {
  private static final Path PATCHES = Path.of("src/test/resources/controls");
  private static final Path QUEUE_SOURCES = Path.of("../../src/main/java/dev/jumpq");
  private static final Pattern EDIT =
      Pattern.compile("(?ms)^--- replace\\R(.*?)^--- with$(.*?)(?=^--- replace$|\\z)");
  private static final Map<String, Path> BUILT = new ConcurrentHashMap<>();

  private Controls() {}

  /** One of the queue's shapes, such as {@code bounded}, broken by the named patch. */
  public static SubjectSpec subject(String patch, String shape) {
    SubjectSpec own = OwnQueue.shape(shape);
    return SubjectSpec.of(patch, List.of(classes(patch).toString()), own.expression())
        .withConsumers(own.consumers());
  }

  /**
   * The classes with a patch, or with several joined by {@code +}. The sources are in the sibling
   * {@code src}.
   */
  public static Path classes(String patch) {
    return BUILT.computeIfAbsent(patch, Controls::build);
  }

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(PATCHES)) {
      return files
          .map(file -> file.getFileName().toString().replace(".edit", ""))
          .sorted()
          .toList();
    }
  }

  static Map<String, String> patchedSources(String patch) throws IOException {
    Map<String, String> sources = new TreeMap<>();
    try (Stream<Path> files = Files.list(QUEUE_SOURCES)) {
      for (Path file : files.toList()) {
        sources.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    List<MatchResult> edits = new ArrayList<>();
    for (String part : patch.split("\\+", -1)) {
      edits.addAll(
          EDIT.matcher(Files.readString(PATCHES.resolve(part + ".edit"))).results().toList());
    }
    assertThat(edits).as("edits in %s", patch).isNotEmpty();
    for (var edit : edits) {
      Pattern old = ignoringWhiteSpace(edit.group(1));
      long places = sources.values().stream().flatMap(text -> old.matcher(text).results()).count();
      assertThat(places)
          .as("places in the queue where %s.edit finds%n%s", patch, edit.group(1))
          .isEqualTo(1);
      String replacement = Matcher.quoteReplacement(edit.group(2).strip());
      sources.replaceAll((name, text) -> old.matcher(text).replaceFirst(replacement));
    }
    return sources;
  }

  private static Pattern ignoringWhiteSpace(String code) {
    return Pattern.compile(
        Pattern.compile("\\w+|\\S")
            .matcher(code)
            .results()
            .map(token -> Pattern.quote(token.group()))
            .collect(Collectors.joining("\\s*")));
  }

  private static Path build(String patch) {
    try {
      Path root =
          Files.createTempDirectory(Files.createDirectories(Path.of("target/controls")), patch);
      Path classes = root.resolve("classes").toAbsolutePath();
      Path sourceFolder = Files.createDirectories(root.resolve("src/dev/jumpq"));
      List<String> arguments =
          new ArrayList<>(List.of("-g", "-proc:none", "--release", "17", "-d", classes.toString()));
      for (var source : patchedSources(patch).entrySet()) {
        arguments.add(
            Files.writeString(sourceFolder.resolve(source.getKey()), source.getValue()).toString());
      }
      var messages = new ByteArrayOutputStream();
      int status =
          ToolProvider.getSystemJavaCompiler()
              .run(null, messages, messages, arguments.toArray(String[]::new));
      assertThat(status).as("compiling %s:%n%s", patch, messages.toString(UTF_8)).isZero();
      return classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
