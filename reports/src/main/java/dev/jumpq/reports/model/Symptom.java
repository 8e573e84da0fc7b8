package dev.jumpq.reports.model;

/**
 * One way in which a check failed, in terms that stay the same from run to run and from build to
 * build. So it has no line numbers, counts or sentences.
 *
 * @param value what tells it from others of its kind, such as an outcome's id or an exception
 * @param place the methods in which it shows, or ""
 */
public record Symptom(@Required SymptomType kind, String value, String place) {

  public static Symptom of(SymptomType kind, String value) {
    return new Symptom(kind, value, "");
  }

  /** What kind of thing went wrong. */
  public enum SymptomType implements Spelled {
    FORBIDDEN_OUTCOME,
    /** Hardware produced an outcome that the model rules out. */
    IMPOSSIBLE_OUTCOME,
    WRONG_RESULT,
    EXCEPTION,
    HANG,
    /** Besides failing, the check met something that it cannot decide. */
    UNDECIDED
  }
}
