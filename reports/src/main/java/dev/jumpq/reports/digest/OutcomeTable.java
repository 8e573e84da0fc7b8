package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Expect;
import dev.jumpq.reports.model.ModelAgreement;
import dev.jumpq.reports.model.Outcome;
import dev.jumpq.reports.model.Spelled;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A test's outcomes, each as declared, as allowed by the model and as seen on hardware. */
public record OutcomeTable(List<Line> lines) {

  /** What one engine says of one outcome. */
  public enum Occurrence implements Spelled {
    SEEN,
    NEVER_SEEN,
    ALLOWED,
    RULED_OUT,
    /** A model that is stronger than Java's rules it out. */
    NOT_IN_THIS_MODEL,
    /** The search did not reach it, but was not exhaustive. */
    NOT_FOUND,
    NOT_RUN;

    public String text() {
      return id().replace('-', ' ');
    }
  }

  /** One engine's count of an outcome, and its share of that engine's total. */
  public record Tally(Occurrence occurrence, long count, double share) {}

  /** One outcome. */
  public record Line(Outcome declared, Tally model, Tally hardware) {
    /** Whether it occurred although the test forbids it or the model rules it out. */
    public boolean violation() {
      return (!declared.expect().acceptable() && (model.count() > 0 || hardware.count() > 0))
          || (model.occurrence() == Occurrence.RULED_OUT && hardware.count() > 0);
    }

    public String expectation() {
      return declared.expect() == Expect.ACCEPTABLE_INTERESTING
          ? "interesting"
          : declared.expect().name().toLowerCase(Locale.ROOT);
    }
  }

  public static OutcomeTable of(Check check, @Nullable Check counterpart) {
    boolean isModel = ModelAgreement.isModel(check);
    Engine model = new Engine(isModel ? check : counterpart);
    Engine hardware = new Engine(isModel ? counterpart : check);
    Occurrence absentFromModel =
        !model.complete
            ? Occurrence.NOT_FOUND
            : model.stronger ? Occurrence.NOT_IN_THIS_MODEL : Occurrence.RULED_OUT;

    Map<String, Outcome> declared = new LinkedHashMap<>();
    check.outcomes().forEach(outcome -> declared.putIfAbsent(outcome.id(), outcome));
    if (counterpart != null) {
      counterpart.outcomes().forEach(outcome -> declared.putIfAbsent(outcome.id(), outcome));
    }
    List<Line> lines = new ArrayList<>();
    for (Outcome outcome : declared.values()) {
      lines.add(
          new Line(
              outcome,
              model.tally(outcome.id(), Occurrence.ALLOWED, absentFromModel),
              hardware.tally(outcome.id(), Occurrence.SEEN, Occurrence.NEVER_SEEN)));
    }
    lines.sort(Comparator.comparing(line -> !line.violation()));
    return new OutcomeTable(lines);
  }

  /** How often a check saw each of its outcomes. */
  public static Map<String, Long> counts(Check check) {
    Map<String, Long> counts = new LinkedHashMap<>();
    check.outcomes().forEach(outcome -> counts.merge(outcome.id(), outcome.count(), Long::sum));
    return counts;
  }

  private static final class Engine {
    private final Map<String, Long> counts;
    private final double total;
    private final boolean ran;
    private final boolean complete;
    private final boolean stronger;

    Engine(@Nullable Check check) {
      counts = check == null ? Map.of() : counts(check);
      total = counts.values().stream().mapToDouble(Long::doubleValue).sum();
      ran = check != null && check.verdict() != Verdict.NOT_RUN;
      complete = check != null && ModelAgreement.complete(check);
      stronger = check != null && check.assumesStrongerModel();
    }

    Tally tally(String id, Occurrence present, Occurrence absent) {
      long count = counts.getOrDefault(id, 0L);
      return count > 0
          ? new Tally(present, count, count / total)
          : new Tally(ran ? absent : Occurrence.NOT_RUN, 0, 0);
    }
  }
}
