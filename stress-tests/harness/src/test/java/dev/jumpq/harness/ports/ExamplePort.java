package dev.jumpq.harness.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.InProcess;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Check;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The example in C, and broken copies of it. They are made from today's source on each run. */
final class ExamplePort {
  static final Path EXAMPLES = Path.of("../../docs/examples");

  private ExamplePort() {}

  static void assumeInstalled(String program) {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        program + " is not installed");
  }

  /** Writes a copy, in which each pair of {@code edits} is a regex and its replacement. */
  static Path copy(Path folder, String... edits) throws IOException {
    String source = Files.readString(EXAMPLES.resolve("chunked_queue.c"));
    for (int at = 0; at < edits.length; at += 2) {
      assertThat(source).containsPattern(edits[at]);
      source = source.replaceAll(edits[at], edits[at + 1]);
    }
    return Files.writeString(folder.resolve("my port.c"), source);
  }

  static SubjectSpec build(Path folder, Path file, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path built = Files.createTempDirectory(folder, "the build");
    SubjectSpec port = SubjectSpec.port(PortBuild.files(List.of(file)), built, null, false);
    PortBuild.build(port, environment, Deadline.after(Duration.ofMinutes(5)));
    return port;
  }

  static SubjectSpec build(Path folder, String... edits) throws IOException, InterruptedException {
    return build(folder, copy(folder, edits), Map.of("CFLAGS", "-O0"));
  }

  /** Runs a check for as short a time as decides it. */
  static Check check(SubjectSpec port, String name) throws InterruptedException {
    Suite suite =
        PortSuite.all().stream()
            .filter(each -> InProcess.names(each).contains(name))
            .findFirst()
            .orElseThrow();
    return InProcess.check(suite, name, port, 0);
  }
}
