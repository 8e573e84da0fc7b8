package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.reports.model.Trace;
import java.util.List;

/**
 * A run of a script that went wrong.
 *
 * @param history the calls that ended; one that threw has the exception as its result
 * @param steps the interleaving, which only the model checker knows
 * @param details stack traces, or Lincheck's own words on its error
 */
record FailedRun(
    Cause cause, Script script, List<Call> history, List<Trace.Step> steps, String details) {

  enum Cause {
    WRONG_RESULTS,
    THREW,
    /** The model checker found no thread that could go on. */
    STUCK,
    /** A thread is stuck in the queue under stress, and may still be running. */
    TIMED_OUT,
    /** The fault is Lincheck's, and says nothing about the subject. */
    TOOL_ERROR
  }

  /** Whether the subject is at fault and the JVM is fit for further runs. */
  boolean canShrink() {
    return cause != Cause.TIMED_OUT && cause != Cause.TOOL_ERROR;
  }
}
