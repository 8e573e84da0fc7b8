package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One property of one subject. Text that does not apply is empty.
 *
 * @param description the hazard that the check looks for
 * @param reason one line on why it did not pass
 * @param symptoms how it failed, for a later run to compare with; forbidden outcomes need none
 * @param clues what it shares with other checks that show the same fault
 * @param unsupported whether it did not run because the subject lacks the method
 * @param coveredBy the suite whose check of the same name and subject can stand in for this one
 * @param notes such as blind spots and data races
 * @param raceObserved whether the threads ever overlapped; null where that has no meaning
 * @param bound for a sampled search: it met every execution with at most this many preemptions and
 *     stale reads together
 * @param searchedModel the memory model of its search
 * @param model for a failure that a search found: the strongest model in which it occurred
 * @param counts such as samples, executions or scenarios, in the order to show them
 * @param rerun the arguments of the command that runs the check again, from the program's name on
 * @param details preformatted text, such as a stack trace
 */
@Value.Builder
public record Check(
    @Required String suite,
    @Required String name,
    @JsonInclude(JsonInclude.Include.ALWAYS) String subject,
    @Required Verdict verdict,
    String description,
    String reason,
    List<Symptom> symptoms,
    List<Clue> clues,
    boolean unsupported,
    String coveredBy,
    List<String> notes,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean raceObserved,
    @Nullable Search search,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer bound,
    @Nullable ModelName searchedModel,
    @Nullable ModelName model,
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
    symptoms = symptoms.stream().distinct().toList();
  }

  /** Starts a check that is {@code not-run} until it is given another verdict. */
  public static Builder builder(String suite, String name, String subject) {
    return new Builder().suite(suite).name(name).subject(subject).verdict(Verdict.NOT_RUN);
  }

  public Builder toBuilder() {
    return new Builder().from(this);
  }

  public Key key() {
    return new Key(suite, name, subject);
  }

  /** Whether its search left out behaviour that Java allows, by the user's choice of model. */
  public boolean assumesStrongerModel() {
    return searchedModel != null && searchedModel != ModelName.JAVA;
  }

  /** Its symptoms, and one for each forbidden outcome that occurred. */
  public Set<Symptom> allSymptoms() {
    Set<Symptom> all = new LinkedHashSet<>(symptoms);
    outcomes.stream()
        .filter(outcome -> outcome.count() > 0 && !outcome.expect().acceptable())
        .forEach(outcome -> all.add(Symptom.of(SymptomType.FORBIDDEN_OUTCOME, outcome.id())));
    return all;
  }

  /** Its verdict, without the evidence. */
  public Check brief() {
    return builder(suite, name, subject)
        .verdict(verdict)
        .reason(reason)
        .symptoms(List.copyOf(allSymptoms()))
        .clues(clues)
        .searchedModel(searchedModel)
        .model(model)
        .unsupported(unsupported)
        .coveredBy(coveredBy)
        .build();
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
  public static final class Builder extends CheckBuilder {
    Builder() {
      description("").reason("").unsupported(false).coveredBy("").seconds(0).details("");
    }

    public Builder pass() {
      return verdict(Verdict.PASS);
    }

    /** A baseline can know the failure only if it is given a symptom or a forbidden outcome. */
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

    public Builder symptom(Symptom symptom) {
      return addSymptoms(symptom);
    }

    public Builder clue(Clue.ClueType kind, String value) {
      return addClues(new Clue(kind, value));
    }

    public Builder note(String note) {
      return addNotes(note);
    }

    public Builder count(String what, long count) {
      return putCounts(what, count);
    }

    public Builder outcome(Outcome outcome) {
      return addOutcomes(outcome);
    }

    public Builder trace(Trace trace) {
      return addTraces(trace);
    }
  }
}
