package dev.jumpq.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds to an audit the source files that its sites are in. */
public final class Sources {
  /** From a class folder or a jar to its sources, as Maven and Gradle lay them out. */
  private static final List<String> NEIGHBOURS =
      List.of(".", "../src", "../../src/main/java", "../../../../src/main/java");

  private Sources() {}

  /** Where the sources of a class path usually are. Most of these places will not exist. */
  public static List<String> beside(List<String> classpath) {
    return classpath.stream()
        .flatMap(
            entry ->
                Stream.concat(
                    Stream.of(entry.replaceFirst("\\.jar$", "-sources.jar")),
                    NEIGHBOURS.stream().map(path -> Path.of(entry, path).normalize().toString())))
        .toList();
  }

  public static Audit addTo(Audit audit, List<String> roots) throws IOException {
    List<String> files =
        Stream.concat(audit.sites().stream(), audit.changes().stream().map(Change::site))
            .map(AuditedSite::sourceFile)
            .filter(file -> !file.isEmpty())
            .distinct()
            .toList();
    List<URL> urls = new ArrayList<>();
    for (String root : roots) {
      urls.add(Path.of(root).toUri().toURL());
    }
    Map<String, String> texts = new TreeMap<>();
    try (URLClassLoader finder = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      for (String file : files) {
        try (InputStream bytes = finder.getResourceAsStream(file)) {
          if (bytes != null) {
            texts.put(file, new String(bytes.readAllBytes(), UTF_8));
          }
        }
      }
    }
    return new Audit(audit.sites(), audit.combination(), audit.base(), audit.changes(), texts);
  }
}
