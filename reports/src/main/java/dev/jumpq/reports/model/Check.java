package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One property of one subject. Text that does not apply is empty.
 *
 * @param description the hazard that the check looks for
 * @param reason one line on why it did not pass
 * @param unsupported whether it did not run because the subject lacks the method
 * @param coveredBy the suite whose check of the same name and subject can stand in for this one
 * @param notes such as blind spots and data races
 * @param raceObserved whether the threads ever overlapped; null where that has no meaning
 * @param counts such as samples, executions or scenarios, in the order to show them
 * @param rerun the arguments of the command that runs the check again, from the program's name on
 * @param details preformatted text, such as a stack trace
 */
public record Check(
    String suite,
    String name,
    @JsonInclude(JsonInclude.Include.ALWAYS) String subject,
    Verdict verdict,
    String description,
    String reason,
    boolean unsupported,
    String coveredBy,
    List<String> notes,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean raceObserved,
    @Nullable Search search,
    Map<String, Long> counts,
    double seconds,
    List<String> rerun,
    String details,
    @JsonInclude(JsonInclude.Include.ALWAYS) List<Outcome> outcomes,
    List<Trace> traces,
    @Nullable Timeline timeline) {
  public Check {
    Fields.required(suite, "suite");
    Fields.required(name, "name");
    Fields.required(verdict, "verdict");
    subject = Fields.text(subject);
    description = Fields.text(description);
    reason = Fields.text(reason);
    coveredBy = Fields.text(coveredBy);
    notes = Fields.list(notes);
    counts = Fields.orderedMap(counts);
    rerun = Fields.list(rerun);
    details = Fields.text(details);
    outcomes = Fields.list(outcomes);
    traces = Fields.list(traces);
  }

  /** Starts a check that is {@code not-run} until it is given another verdict. */
  public static Builder builder(String suite, String name, String subject) {
    return new Builder(suite, name, subject);
  }

  public Builder toBuilder() {
    return builder(suite, name, subject)
        .verdict(verdict)
        .description(description)
        .reason(reason)
        .unsupported(unsupported)
        .coveredBy(coveredBy)
        .notes(notes)
        .raceObserved(raceObserved)
        .search(search)
        .counts(counts)
        .seconds(seconds)
        .rerun(rerun)
        .details(details)
        .outcomes(outcomes)
        .traces(traces)
        .timeline(timeline);
  }

  public Key key() {
    return new Key(suite, name, subject);
  }

  /** Identifies a check within a run, and matches it between runs. */
  public record Key(String suite, String name, String subject) {
    public Key inSuite(String other) {
      return new Key(other, name, subject);
    }

    @Override
    public String toString() {
      return suite + " " + name + (subject.isEmpty() ? "" : " [" + subject + "]");
    }
  }

  /** Collects the parts of a {@link Check}. Setters of lists replace the list. */
  public static final class Builder {
    private final String suite;
    private final String name;
    private final String subject;
    private Verdict verdict = Verdict.NOT_RUN;
    private String description = "";
    private String reason = "";
    private boolean unsupported;
    private String coveredBy = "";
    private final List<String> notes = new ArrayList<>();
    private @Nullable Boolean raceObserved;
    private @Nullable Search search;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private double seconds;
    private List<String> rerun = List.of();
    private String details = "";
    private final List<Outcome> outcomes = new ArrayList<>();
    private final List<Trace> traces = new ArrayList<>();
    private @Nullable Timeline timeline;

    private Builder(String suite, String name, String subject) {
      this.suite = suite;
      this.name = name;
      this.subject = subject;
    }

    public Builder verdict(Verdict verdict) {
      this.verdict = verdict;
      return this;
    }

    public Builder description(String description) {
      this.description = description;
      return this;
    }

    public Builder reason(String reason) {
      this.reason = reason;
      return this;
    }

    public Builder unsupported(boolean unsupported) {
      this.unsupported = unsupported;
      return this;
    }

    public Builder coveredBy(String coveredBy) {
      this.coveredBy = coveredBy;
      return this;
    }

    public Builder notes(List<String> notes) {
      this.notes.clear();
      this.notes.addAll(notes);
      return this;
    }

    public Builder raceObserved(@Nullable Boolean raceObserved) {
      this.raceObserved = raceObserved;
      return this;
    }

    public Builder search(@Nullable Search search) {
      this.search = search;
      return this;
    }

    public Builder counts(Map<String, Long> counts) {
      this.counts.clear();
      this.counts.putAll(counts);
      return this;
    }

    public Builder seconds(double seconds) {
      this.seconds = seconds;
      return this;
    }

    public Builder rerun(List<String> rerun) {
      this.rerun = rerun;
      return this;
    }

    public Builder details(String details) {
      this.details = details;
      return this;
    }

    public Builder outcomes(List<Outcome> outcomes) {
      this.outcomes.clear();
      this.outcomes.addAll(outcomes);
      return this;
    }

    public Builder traces(List<Trace> traces) {
      this.traces.clear();
      this.traces.addAll(traces);
      return this;
    }

    public Builder timeline(@Nullable Timeline timeline) {
      this.timeline = timeline;
      return this;
    }

    public Builder pass() {
      return verdict(Verdict.PASS);
    }

    public Builder fail(String reason) {
      return verdict(Verdict.FAIL).reason(reason);
    }

    public Builder inconclusive(String reason) {
      return verdict(Verdict.INCONCLUSIVE).reason(reason);
    }

    public Builder notRun(String reason) {
      return verdict(Verdict.NOT_RUN).reason(reason);
    }

    /** Not run because the subject lacks the method, which does not count against the run. */
    public Builder notSupported(String reason) {
      return notRun(reason).unsupported(true);
    }

    public Builder note(String note) {
      notes.add(note);
      return this;
    }

    public Builder count(String what, long count) {
      counts.put(what, count);
      return this;
    }

    public Builder outcome(Outcome outcome) {
      outcomes.add(outcome);
      return this;
    }

    public Builder trace(Trace trace) {
      traces.add(trace);
      return this;
    }

    public Check build() {
      return new Check(
          suite,
          name,
          subject,
          verdict,
          description,
          reason,
          unsupported,
          coveredBy,
          notes,
          raceObserved,
          search,
          counts,
          seconds,
          rerun,
          details,
          outcomes,
          traces,
          timeline);
    }
  }
}
