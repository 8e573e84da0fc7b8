package dev.jumpq.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.SourceExcerpt;
import dev.jumpq.reports.model.Trace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the source of an audit's sites, and of the steps of counterexamples. */
public final class Sources {
  /** From a class folder or a jar to its sources, as Maven and Gradle lay them out. */
  private static final List<String> NEIGHBOURS =
      List.of(
          ".",
          "../src",
          "../../src/main/java",
          "../../src/test/java",
          "../../../../src/main/java",
          "../../../../src/test/java");

  private static final int CONTEXT = 4;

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

  public static Audit addTo(Audit audit, List<String> roots) {
    List<String> files =
        Stream.concat(audit.sites().stream(), audit.changes().stream().map(Change::site))
            .map(AuditedSite::sourceFile)
            .filter(file -> !file.isEmpty())
            .distinct()
            .toList();
    return audit.withSources(read(files, roots));
  }

  /** Adds the lines around each step that a counterexample shows unfolded. */
  public static Run addTo(Run run, List<String> roots) {
    Map<String, BitSet> wanted = new TreeMap<>();
    traces(run)
        .flatMap(trace -> trace.steps().stream())
        .filter(step -> !step.folded())
        .map(Trace.Step::source)
        .filter(Objects::nonNull)
        .forEach(
            at ->
                wanted
                    .computeIfAbsent(at.file(), unused -> new BitSet())
                    .set(Math.max(0, at.line() - 1 - CONTEXT), at.line() + CONTEXT));
    List<SourceExcerpt> excerpts = new ArrayList<>();
    read(wanted.keySet(), roots)
        .forEach(
            (file, text) -> {
              List<String> lines = text.lines().toList();
              BitSet shown = Objects.requireNonNull(wanted.get(file)).get(0, lines.size());
              for (int from = shown.nextSetBit(0); from >= 0; ) {
                int to = shown.nextClearBit(from);
                excerpts.add(new SourceExcerpt(file, from + 1, lines.subList(from, to)));
                from = shown.nextSetBit(to);
              }
            });
    return run.toBuilder().verdict(run.verdict()).sources(excerpts).build();
  }

  private static Stream<Trace> traces(Run run) {
    List<@Nullable Trace> traces = new ArrayList<>();
    run.checks().forEach(check -> traces.addAll(check.traces()));
    Audit audit = run.audit();
    if (audit != null) {
      audit.sites().forEach(site -> traces.add(site.counterexample()));
      audit.changes().forEach(change -> traces.add(change.counterexample()));
      traces.add(audit.combination() == null ? null : audit.combination().counterexample());
    }
    return traces.stream().filter(Objects::nonNull);
  }

  /** A file that cannot be read counts as not found, since it must not cost a run its results. */
  private static Map<String, String> read(Collection<String> files, List<String> roots) {
    Map<String, String> texts = new TreeMap<>();
    for (String root : roots) {
      try (URLClassLoader finder =
          new URLClassLoader(new URL[] {new File(root).toURI().toURL()}, null)) {
        for (String file : files) {
          // The JDK's src.zip has a folder for each module.
          String name = finder.findResource(file) == null ? "java.base/" + file : file;
          try (InputStream bytes = finder.getResourceAsStream(name)) {
            if (bytes != null) {
              texts.putIfAbsent(file, new String(bytes.readAllBytes(), UTF_8));
            }
          }
        }
      } catch (IOException unreadable) {
        // The page says which files have no source.
      }
    }
    return texts;
  }
}
