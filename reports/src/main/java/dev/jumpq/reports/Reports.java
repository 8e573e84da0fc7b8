package dev.jumpq.reports;

import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.html.Page;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.text.JUnitXml;
import dev.jumpq.reports.text.Summary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes, reads and combines runs. Every method reports trouble as a {@link ReportException}. */
public final class Reports {
  public static final String RESULT = "result.json";
  public static final String PAGE = "index.html";
  public static final String SUMMARY = "summary.md";
  public static final String JUNIT = "junit.xml";

  /** The files that {@link #write} creates or replaces. */
  public static final List<String> FILES = List.of(RESULT, PAGE, SUMMARY, JUNIT);

  private Reports() {}

  /** Writes the four files into a folder, creating it if need be. Each file is replaced whole. */
  public static void write(Run run, Path folder) {
    try {
      Files.createDirectories(folder);
      // First, since the other three can be made again from it.
      replace(folder.resolve(RESULT), ResultFile.toBytes(run));
      for (Map.Entry<String, String> file : render(run).entrySet()) {
        replace(folder.resolve(file.getKey()), file.getValue().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new ReportException("cannot write to " + folder + ": " + ReportException.cause(e), e);
    }
  }

  /**
   * Reads a saved run, and labels it after its folder or file.
   *
   * @param path a run's folder, or its {@code result.json} under any name
   */
  public static Run read(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(RESULT) : path;
    Path absolute = file.toAbsolutePath().normalize();
    Path named = absolute.endsWith(RESULT) ? absolute.getParent() : absolute;
    Run run = ResultFile.read(file);
    return run.withLabel(named == null ? "" : Objects.toString(named.getFileName(), ""));
  }

  /** Merges the shards among these runs, then makes a comparison if more than one run remains. */
  public static Run combine(List<Run> runs, ShardedCommand commands) {
    if (runs.isEmpty()) {
      throw new ReportException("no runs to report on");
    }
    List<Run> whole =
        new Shards(commands).merge(runs.stream().flatMap(run -> run.members().stream()).toList());
    return whole.size() == 1 ? whole.get(0).withLabel("") : ComparedRuns.of(whole);
  }

  /** Loads the classes and templates that {@link #write} needs, on a background thread. */
  public static void warmUp() {
    Thread thread = new Thread(Reports::renderSample, "reports-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void renderSample() {
    Run run = Run.builder().checks(List.of(Check.builder("", "", "").pass().build())).build();
    ResultFile.toBytes(run);
    render(run);
  }

  private static Map<String, String> render(Run run) {
    Digest digest = new Digest(run);
    return Map.of(
        PAGE, Page.render(digest),
        SUMMARY, Summary.render(digest),
        JUNIT, JUnitXml.render(digest));
  }

  private static void replace(Path file, byte[] content) throws IOException {
    // Not Files.createTempFile, whose files only their owner can read.
    Path partial = file.resolveSibling("." + file.getFileName() + "." + System.nanoTime());
    try {
      Files.write(partial, content);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
