package dev.jumpq.harness.ports;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a port's own assembly in the compiler's listings, where gcc and clang mark it. */
final class InlineAssembly {
  private static final Pattern MARK = Pattern.compile("(#|//) ?(NO_)?APP");

  /** Comments, directives, labels and the hints of a spin loop neither access nor order memory. */
  private static final Pattern HARMLESS =
      Pattern.compile("((#|//|\\.).*|\\S+:|(rep|nop|pause|yield|isb( sy)?|wfe|sevl?|[; ])*)");

  private InlineAssembly() {}

  /** The first instruction in the folder's listings that may access or order memory. */
  static Optional<String> firstIn(Path folder) throws IOException {
    try (DirectoryStream<Path> listings = Files.newDirectoryStream(folder, "*.s")) {
      for (Path listing : listings) {
        boolean inline = false;
        for (String raw : Files.readAllLines(listing, StandardCharsets.ISO_8859_1)) {
          String line = raw.strip().replace('\t', ' ');
          if (MARK.matcher(line).matches()) {
            inline = !line.endsWith("NO_APP");
          } else if (inline && !HARMLESS.matcher(line).matches()) {
            return Optional.of(line);
          }
        }
      }
    }
    return Optional.empty();
  }
}
