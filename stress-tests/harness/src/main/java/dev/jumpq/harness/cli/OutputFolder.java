package dev.jumpq.harness.cli;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.reports.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's results go. Earlier results are replaced only on request. */
public final class OutputFolder {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss.SSS-");

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Folder for the results (default: a new one under reports/runs).")
  private @Nullable Path out;

  @Option(names = "--overwrite", description = "Replace the results that --out already holds.")
  private boolean overwrite;

  /** Fails before the work is done if the results could not be kept. Leaves nothing behind. */
  public void check() {
    Path target = (out != null ? out : runs()).toAbsolutePath();
    Path existing = target;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      throw new BadInputException("--out " + target + ": " + existing + " is not a folder");
    }
    try {
      Files.delete(Files.createTempDirectory(existing, ".jumpq"));
    } catch (IOException refused) {
      throw new BadInputException("--out " + target + ": cannot write in " + existing, refused);
    }
    Optional<String> earlier = earlierResult();
    if (earlier.isPresent()) {
      throw new BadInputException(
          "--out %s already holds %s; choose another folder or pass --overwrite"
              .formatted(out, earlier.get()));
    }
  }

  /** Creates the folder. If another run has filled {@code --out} meanwhile, a new one inside it. */
  public Path create(String command) throws IOException {
    if (out != null && earlierResult().isEmpty()) {
      return Files.createDirectories(out);
    }
    Path parent = Files.createDirectories(out != null ? out : runs());
    String name = STAMP.format(LocalDateTime.now(ZoneId.systemDefault())) + command;
    return Files.createDirectory(parent.resolve(name));
  }

  private Optional<String> earlierResult() {
    Path folder = out;
    return folder == null || overwrite
        ? Optional.empty()
        : Reports.FILES.stream().filter(file -> Files.exists(folder.resolve(file))).findFirst();
  }

  private static Path runs() {
    return Path.of(System.getProperty("jumpq.runs", "reports/runs"));
  }
}
