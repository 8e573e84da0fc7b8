package dev.jumpq.benchmarks.speed;

import dev.jumpq.reports.Json;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One run of the benchmarks.
 *
 * @param title tells it from other runs, such as {@code JDK 17}
 * @param method how long and how often each score was measured
 */
public record SpeedRun(
    String title, Platform platform, List<String> command, String method, List<Cell> cells) {
  public static final String SCORES = "scores.json";

  public SpeedRun {
    command = List.copyOf(command);
    cells = List.copyOf(cells);
  }

  /** Writes the scores, the page and the summary into a folder that exists. */
  public void write(Path folder) throws IOException {
    Files.writeString(folder.resolve(SCORES), Json.toLine(this));
    Files.writeString(folder.resolve(Reports.PAGE), SpeedPage.render(this));
    Files.writeString(folder.resolve(Reports.SUMMARY), summary());
  }

  /** A section of Markdown, from which docs/benchmarks.md takes its tables. */
  public String summary() {
    return SpeedSummary.render(this);
  }
}
