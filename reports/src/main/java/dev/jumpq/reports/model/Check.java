package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.auto.value.AutoBuilder;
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
  /** The count that each search of the model has. */
  public static final String EXECUTIONS = "executions";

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
    return new Check(
            suite,
            name,
            subject,
            Verdict.NOT_RUN,
            "",
            "",
            false,
            "",
            List.of(),
            null,
            null,
            Map.of(),
            0,
            List.of(),
            "",
            List.of(),
            List.of(),
            null)
        .toBuilder();
  }

  public Builder toBuilder() {
    return new AutoBuilder_Check_Builder(this);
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
  @AutoBuilder
  public abstract static class Builder {
    abstract Builder suite(String suite);

    abstract Builder name(String name);

    abstract Builder subject(String subject);

    public abstract Builder verdict(Verdict verdict);

    public abstract Builder description(String description);

    public abstract Builder reason(String reason);

    public abstract Builder unsupported(boolean unsupported);

    public abstract Builder coveredBy(String coveredBy);

    public abstract Builder notes(List<String> notes);

    public abstract Builder raceObserved(@Nullable Boolean raceObserved);

    public abstract Builder search(@Nullable Search search);

    public abstract Builder counts(Map<String, Long> counts);

    public abstract Builder seconds(double seconds);

    public abstract Builder rerun(List<String> rerun);

    public abstract Builder details(String details);

    public abstract Builder outcomes(List<Outcome> outcomes);

    public abstract Builder traces(List<Trace> traces);

    public abstract Builder timeline(@Nullable Timeline timeline);

    public abstract Check build();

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
      return notes(Fields.append(build().notes, note));
    }

    public Builder count(String what, long count) {
      Map<String, Long> counts = new LinkedHashMap<>(build().counts);
      counts.put(what, count);
      return counts(counts);
    }

    public Builder outcome(Outcome outcome) {
      return outcomes(Fields.append(build().outcomes, outcome));
    }

    public Builder trace(Trace trace) {
      return traces(Fields.append(build().traces, trace));
    }
  }
}
