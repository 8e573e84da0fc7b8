package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution, drawn with a column per thread and a row per step. */
public record Trace(String title, List<String> threads, List<Step> steps) {
  public Trace {
    title = Fields.text(title);
    threads = Fields.list(threads);
    steps = Fields.list(steps);
    for (Step step : steps) {
      Fields.checkIndex("thread", step.thread(), threads.size());
      if (step.readsFrom() != null) {
        Fields.checkIndex("readsFrom", step.readsFrom(), steps.size());
      }
    }
  }

  /**
   * One row of a trace.
   *
   * @param thread an index into the trace's threads
   * @param location such as {@code MpscQueue.java:120}, or empty
   * @param mode such as {@code acquire}, or empty
   * @param readsFrom the index of the step whose write this step read
   * @param stale whether this read missed a newer write
   * @param depth how deeply the step is nested in calls, from 0
   */
  public record Step(
      @JsonInclude(JsonInclude.Include.ALWAYS) int thread,
      String text,
      String location,
      String mode,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer readsFrom,
      boolean stale,
      int depth,
      boolean highlight) {
    public Step {
      text = Fields.text(text);
      location = Fields.text(location);
      mode = Fields.text(mode);
    }

    public static Step of(int thread, String text) {
      return at(thread, text, "", 0);
    }

    public static Step at(int thread, String text, String location, int depth) {
      return new Step(thread, text, location, "", null, false, depth, false);
    }

    /** A step at which a thread goes wrong. */
    public static Step highlighted(int thread, String text) {
      return new Step(thread, text, "", "", null, false, 0, true);
    }
  }
}
