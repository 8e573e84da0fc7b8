package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One execution, drawn with a column per thread and a row per step.
 *
 * @param start the state in which the threads begin, in words
 * @param initial what the locations that matter hold then, such as {@code head = null}
 * @param calls each thread's calls with their results, or no list at all
 */
@Value.Builder
public record Trace(
    String title,
    String start,
    List<String> initial,
    List<String> threads,
    List<String> calls,
    List<Step> steps)
    implements WithTrace {

  @JsonCreator
  public Trace {
    if (!calls.isEmpty() && calls.size() != threads.size()) {
      throw new IllegalArgumentException("\"calls\" must have one entry for each thread");
    }
    for (Step step : steps) {
      checkIndex("thread", step.thread(), threads.size());
      if (step.readsFrom() != null) {
        checkIndex("readsFrom", step.readsFrom(), steps.size());
      }
      if (step.missed() != null) {
        checkIndex("missed", step.missed(), steps.size());
      }
    }
  }

  public Trace(String title, List<String> threads, List<Step> steps) {
    this(title, "", List.of(), threads, List.of(), steps);
  }

  /** Without its title, if the heading above it has said that already. */
  public Trace under(String heading) {
    return heading.contains(title) ? withTitle("") : this;
  }

  /**
   * One row of a trace.
   *
   * @param thread an index into the trace's threads
   * @param location such as {@code MpscQueue.java:120}, or empty
   * @param context the accessor that the location calls, or the line that called into the JDK
   * @param source the location, with the path of its file
   * @param mode such as {@code acquire}, or empty
   * @param readsFrom the index of the step whose write this step read
   * @param stale whether this read missed a newer write
   * @param missed the index of that write's step
   * @param depth how deeply the step is nested in calls, from 0
   * @param folded whether the violation can be followed without it
   */
  public record Step(
      @JsonInclude(JsonInclude.Include.ALWAYS) int thread,
      String text,
      String location,
      String context,
      @Nullable SourceLine source,
      String mode,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer readsFrom,
      boolean stale,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer missed,
      int depth,
      boolean highlight,
      boolean folded) {

    public static Step of(int thread, String text) {
      return at(thread, text, "", 0);
    }

    public static Step at(int thread, String text, String location, int depth) {
      return new Step(thread, text, location, "", null, "", null, false, null, depth, false, false);
    }

    /** A step at which a thread goes wrong. */
    public static Step highlighted(int thread, String text) {
      return new Step(thread, text, "", "", null, "", null, false, null, 0, true, false);
    }
  }

  private static void checkIndex(String name, int index, int size) {
    if (index < 0 || index >= size) {
      throw new IllegalArgumentException(name + " " + index + " is outside 0.." + (size - 1));
    }
  }
}
