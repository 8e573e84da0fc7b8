package dev.jumpq.reports.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds hardware to the memory model: an outcome that a machine produced and an exhaustive search
 * ruled out means that the JVM, the subject or the model is wrong. Applied to every {@link Run}, so
 * it also holds when the two checks ran in different shards.
 */
public final class ModelAgreement {
  public static final String HARDWARE_SUITE = "litmus";
  public static final String MODEL_SUITE = "explore";

  private ModelAgreement() {}

  /** Whether an outcome that this check never reached is impossible in the model. */
  public static boolean complete(Check model) {
    return model.search() == Search.EXHAUSTIVE
        && (model.verdict() == Verdict.PASS || model.verdict() == Verdict.FAIL);
  }

  static List<Check> enforce(List<Check> checks) {
    Map<Check.Key, Check> models = new HashMap<>();
    for (Check check : checks) {
      if (check.suite().equals(MODEL_SUITE) && complete(check)) {
        models.put(check.key().inSuite(HARDWARE_SUITE), check);
      }
    }
    List<Check> judged = new ArrayList<>();
    for (Check check : checks) {
      Check model = models.get(check.key());
      judged.add(model == null || check.verdict() == Verdict.FAIL ? check : judge(check, model));
    }
    return List.copyOf(judged);
  }

  private static Check judge(Check hardware, Check model) {
    Set<String> allowed = new HashSet<>();
    for (Outcome outcome : model.outcomes()) {
      if (outcome.count() > 0) {
        allowed.add(outcome.id());
      }
    }
    for (Outcome outcome : hardware.outcomes()) {
      if (outcome.count() > 0 && !allowed.contains(outcome.id())) {
        return hardware.toBuilder()
            .fail(
                "Hardware produced ["
                    + outcome.id()
                    + "], which an exhaustive search ruled out: the JVM, the subject or the model is wrong")
            .build();
      }
    }
    return hardware;
  }
}
