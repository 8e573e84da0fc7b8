package dev.jumpq.benchmarks;

import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Search;
import dev.jumpq.reports.model.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Runs {@code jumpq explore} on each {@link Family} with its default budget, and prints a table.
 *
 * @param launcher the {@code jumpq} command
 * @param libraries its folder of jars, which has jcstress
 * @param folder where the tests, their results and the logs go
 */
record FamilyRuns(Path launcher, Path libraries, Path folder) {
  private static final String TEST = "Grown";
  private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("\\d+M->(\\d+)M");

  void print(PrintWriter out) throws IOException, InterruptedException {
    // The launcher builds its jars when first used.
    run(folder.resolve("build.log"), List.of("--version"));
    out.println("| Program | Threads | Executions | Dead ends | Seconds | Heap, MB | Search |");
    out.println("|---|---|---|---|---|---|---|");
    for (Family family : Family.values()) {
      for (int threads : family.alikeSizes) {
        out.println(row(family, threads, true));
        out.flush();
      }
      for (int threads : family.unlikeSizes) {
        out.println(row(family, threads, false));
        out.flush();
      }
    }
  }

  private String row(Family family, int threads, boolean alike)
      throws IOException, InterruptedException {
    String size = threads + (alike ? " alike" : " unlike");
    Path work = Files.createDirectories(folder.resolve(family + "-" + size.replace(' ', '-')));
    Path classes = compile(family.source(TEST, threads, alike), work.resolve("classes"));
    Path collections = work.resolve("gc.log");
    run(
        work.resolve("explore.log"),
        List.of(
            "explore",
            "--classpath=" + classes,
            "--jvm-arg=-Xmx128m",
            "--jvm-arg=-Xlog:gc:file=\"" + collections + "\"",
            "--out=" + work.resolve("result")));
    Check check = Reports.read(work.resolve("result")).checks().get(0);
    if (check.verdict() != Verdict.PASS) {
      throw new IOException(family + " with " + size + " did not pass: " + check.reason());
    }
    return "| %s | %s | %,d | %,d | %.1f | %s | %s |"
        .formatted(
            family,
            size,
            check.counts().get(Check.EXECUTIONS),
            check.counts().get("dead ends"),
            check.seconds(),
            mostHeap(collections),
            check.search() == Search.EXHAUSTIVE ? "exhaustive" : "sampled");
  }

  private Path compile(String source, Path classes) throws IOException {
    Path file = Files.writeString(Files.createDirectories(classes).resolve(TEST + ".java"), source);
    String jars;
    try (Stream<Path> all = Files.list(libraries)) {
      jars = all.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
    String[] arguments = {"-proc:none", "-cp", jars, file.toString()};
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new IOException("javac rejected " + file);
    }
    return classes;
  }

  private void run(Path log, List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
    if (process.redirectOutput(log.toFile()).start().waitFor() != 0) {
      throw new IOException(launcher + " failed; see " + log);
    }
  }

  /** The most that any collection left in use, or a dash if there was none. */
  private static String mostHeap(Path collections) throws IOException {
    return HEAP_AFTER_COLLECTION
        .matcher(Files.readString(collections))
        .results()
        .map(collection -> Integer.valueOf(collection.group(1)))
        .max(Integer::compare)
        .map(String::valueOf)
        .orElse("-");
  }
}
