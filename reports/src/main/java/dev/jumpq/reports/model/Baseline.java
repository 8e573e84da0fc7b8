package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an earlier run knew.
 *
 * @param file where it was read from
 * @param seed with which generated scenarios meet its faults in the same way again
 * @param failures its failed checks, without their evidence
 * @param gone its faults of which every check has now run and passed
 */
public record Baseline(
    String file,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long seed,
    List<Check> failures,
    List<Fault> gone) {

  /** A comparison knows the faults of all its runs. */
  public static Baseline of(String file, Run earlier) {
    return new Baseline(
        file,
        earlier.members().get(0).seed(),
        earlier.members().stream()
            .flatMap(run -> run.checks().stream())
            .filter(check -> check.verdict() == Verdict.FAIL)
            .map(Check::brief)
            .toList(),
        List.of());
  }

  /**
   * Whether the same test showed each of a failure's symptoms on the same subject, on any engine. A
   * failure without symptoms is never known.
   */
  boolean knows(Check failure) {
    Set<Symptom> known = new HashSet<>();
    failuresLike(failure).forEach(earlier -> known.addAll(earlier.allSymptoms()));
    return !failure.allSymptoms().isEmpty() && known.containsAll(failure.allSymptoms());
  }

  /** Whether the test failed then too, but one of the two failures does not say how. */
  public boolean cannotCompare(Check failure) {
    return failuresLike(failure).stream()
        .anyMatch(earlier -> earlier.allSymptoms().isEmpty() || failure.allSymptoms().isEmpty());
  }

  private List<Check> failuresLike(Check check) {
    return failures.stream()
        .filter(earlier -> earlier.key().inSuite(check.suite()).equals(check.key()))
        .toList();
  }

  /** With the faults that have gone, in the light of a run's checks. */
  Baseline against(List<Check> checks) {
    Grading grading = new Grading(checks, null);
    Set<Check.Key> passed =
        checks.stream()
            .filter(
                check -> Set.of(Standing.PASS, Standing.COVERED).contains(grading.standing(check)))
            .map(Check::key)
            .collect(Collectors.toSet());
    return new Baseline(
        file,
        seed,
        failures,
        new FaultGrouping()
            .add(failures, null, null).faults().stream()
                .filter(fault -> passed.containsAll(fault.checks()))
                .toList());
  }
}
