package dev.jumpq.harness.cli;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the JVM under test. */
public final class JvmOptions {
  @Option(
      names = "--java",
      paramLabel = "PATH",
      description = "The JVM under test: its java launcher or its home folder (default: this one).")
  private @Nullable Path java;

  @Option(
      names = "--jvm-arg",
      paramLabel = "FLAG",
      description = "A flag for the JVM under test, as in --jvm-arg=-Xint. May be repeated.")
  private List<String> flags = List.of();

  public ChildJvm jvm() {
    if (java == null) {
      return new ChildJvm(ChildJvm.same().java(), flags);
    }
    Path launcher = Files.isDirectory(java) ? java.resolve("bin").resolve("java") : java;
    if (!Files.isExecutable(launcher)) {
      throw new BadInputException("--java: " + launcher + " is not an executable file");
    }
    return new ChildJvm(launcher.toAbsolutePath().toString(), flags);
  }

  /** The same options again, for a rerun command. */
  public List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    if (java != null) {
      arguments.addAll(List.of("--java", jvm().java()));
    }
    flags.forEach(flag -> arguments.add("--jvm-arg=" + flag));
    return arguments;
  }
}
