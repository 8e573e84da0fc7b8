package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Stretch;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.SourceLine;
import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An execution on a grid, with a column per thread. The script draws the arrows.
 *
 * @param withoutSource the files of which no source was found, or ""
 */
record TraceView(
    String title,
    List<Facts.Fact> facts,
    List<String> threads,
    List<Block> blocks,
    boolean arrows,
    String withoutSource) {

  private static final int MAX_DEPTH = 12;

  record Block(Stretch stretch, List<Row> rows) {}

  /**
   * One step. Its number, and those of the steps that it read from and missed, count from 1.
   *
   * @param anchor the id of its line in the source, or ""
   */
  record Row(
      Trace.Step step,
      String thread,
      int number,
      @Nullable Integer from,
      @Nullable Integer missed,
      String missedText,
      String anchor) {
    int depth() {
      return Math.max(0, Math.min(step.depth(), MAX_DEPTH));
    }
  }

  int threadCount() {
    return threads.size();
  }

  static TraceView of(Trace trace, SourceIndex sources) {
    List<Block> blocks = new ArrayList<>();
    for (Stretch stretch : Stretch.of(trace)) {
      blocks.add(
          new Block(
              stretch,
              IntStream.range(stretch.from(), stretch.to())
                  .mapToObj(index -> row(trace, index, sources))
                  .toList()));
    }
    List<String> withoutSource =
        trace.steps().stream()
            .filter(step -> !step.folded())
            .map(Trace.Step::source)
            .filter(Objects::nonNull)
            .filter(line -> sources.anchorOf(line).isEmpty())
            .map(SourceLine::file)
            .map(file -> file.substring(file.lastIndexOf('/') + 1))
            .distinct()
            .toList();
    return new TraceView(
        trace.title(),
        Facts.opening(trace),
        trace.threads(),
        blocks,
        trace.steps().stream().anyMatch(step -> step.readsFrom() != null || step.missed() != null),
        Words.firstFew(withoutSource, 6));
  }

  static @Nullable TraceView ofNullable(@Nullable Trace trace, SourceIndex sources) {
    return trace == null ? null : of(trace, sources);
  }

  private static Row row(Trace trace, int index, SourceIndex sources) {
    Trace.Step step = trace.steps().get(index);
    return new Row(
        step,
        trace.threads().get(step.thread()),
        index + 1,
        step.readsFrom() == null ? null : step.readsFrom() + 1,
        step.missed() == null ? null : step.missed() + 1,
        step.missed() == null ? "" : trace.steps().get(step.missed()).text(),
        step.source() == null ? "" : sources.anchorOf(step.source()));
  }
}
