package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Grading;
import dev.jumpq.reports.model.ModelAgreement;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Standing;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A check in the light of the rest of its run.
 *
 * @param number unique within a report
 * @param label its run's label; empty outside a comparison
 * @param counterpart the same test on the other engine: the explorer for hardware, and vice versa
 */
public record Finding(
    int number, String label, Check check, Standing standing, @Nullable Check counterpart) {

  public static List<Finding> allOf(List<Run> runs) {
    List<Finding> findings = new ArrayList<>();
    for (Run run : runs) {
      String label = runs.size() > 1 ? run.label() : "";
      Grading grading = new Grading(run.checks());
      Map<Check.Key, Check> byKey = new HashMap<>();
      run.checks().forEach(check -> byKey.put(check.key(), check));
      for (Check check : run.checks()) {
        Check counterpart =
            switch (check.suite()) {
              case ModelAgreement.HARDWARE_SUITE ->
                  byKey.get(check.key().inSuite(ModelAgreement.MODEL_SUITE));
              case ModelAgreement.MODEL_SUITE ->
                  byKey.get(check.key().inSuite(ModelAgreement.HARDWARE_SUITE));
              default -> null;
            };
        findings.add(
            new Finding(findings.size(), label, check, grading.standing(check), counterpart));
      }
    }
    return findings;
  }

  /** The subject, with its run in a comparison. */
  public String where() {
    return Words.join(" / ", label, check.subject());
  }

  public boolean ran() {
    return check.verdict() != Verdict.NOT_RUN;
  }

  /** Whether it passed without its threads ever overlapping, which shows little. */
  public boolean missedRace() {
    return standing == Standing.PASS && Objects.equals(check.raceObserved(), false);
  }
}
