package dev.jumpq.junit;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Judgement;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.model.Violation;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Searches one test, and turns what it finds into JUnit's terms: a return or an exception.
 *
 * @param id is the same in every run of this test, and differs from those of others
 */
record ExploredTest(
    String id, String name, SearchSettings settings, Function<Options, Exploration> explorer) {
  private static final Set<Limit.Cause> OBSTACLES =
      Set.of(Limit.Cause.UNSUPPORTED, Limit.Cause.PLAIN_SPIN);

  void run() {
    if (!settings.replay().isEmpty()) {
      replay(ReplayToken.parse(settings.replay()));
    }
    Exploration result = explorer.apply(settings.options());
    failOnViolation(result, settings.seed(), "");
    Judgement judgement = result.judgement();
    if (result.hasLimit(Limit.Cause.STOPPED)) {
      throw inconclusive("the search was interrupted", result);
    } else if (result.elapsed().compareTo(settings.timeLimit()) > 0) {
      throw inconclusive(
          "the search took over %d s; lower its steps or raise its @Timeout"
              .formatted(settings.timeLimit().toSeconds()),
          result);
    } else if (judgement.result() == Judgement.Result.INCONCLUSIVE) {
      throw inconclusive(judgement.reason(), result);
    } else if (judgement.result() == Judgement.Result.PASSED_IN_PART) {
      if (settings.exhaustive()) {
        throw inconclusive("the search was not exhaustive" + limitsOf(result), result);
      }
      System.out.printf(
          "jumpq: %s passed in part, after %d executions%s%n",
          name, result.executions(), limitsOf(result));
    }
    if (settings.model() != MemoryModel.JAVA) {
      System.out.printf("jumpq: %s: %s%n", name, settings.model().caveat());
    }
  }

  private void replay(ReplayToken token) {
    if (token.test() == id.hashCode()) {
      Options options = settings.options().withSeed(token.seed()).withSchedule(token.schedule());
      failOnViolation(explorer.apply(options), token.seed(), "\nThis one execution was replayed.");
      System.out.printf("jumpq: the replay of %s did not fail, so a search follows%n", name);
    }
  }

  private static String limitsOf(Exploration result) {
    return result.limits().stream()
        .map(limit -> "\n  " + limit.text())
        .collect(Collectors.joining());
  }

  private void failOnViolation(Exploration result, long seed, String remark) {
    if (result.violations().isEmpty()) {
      return;
    }
    Violation violation = result.violations().get(0);
    String token = new ReplayToken(id.hashCode(), seed, violation.schedule()).text();
    AssertionError failure =
        new AssertionError(
            violation
                + "\n"
                + violation.reach().note()
                + remark
                + "\nReplay: -Djumpq.replay="
                + token);
    List<Step> ends = ends(violation);
    if (!ends.isEmpty()) {
      failure.setStackTrace(stackOf(ends.get(0).site()));
    }
    for (Step end : ends.stream().skip(1).toList()) {
      Throwable other = new Throwable(violation.threads().get(end.thread()) + ": " + end.text());
      other.setStackTrace(stackOf(end.site()));
      failure.addSuppressed(other);
    }
    throw failure;
  }

  /**
   * The last step of each thread at fault; where there is none, the first stale read or the end.
   */
  private static List<Step> ends(Violation violation) {
    List<Step> steps = violation.steps();
    List<Step> ends =
        violation.identity().threads().stream()
            .flatMap(
                thread ->
                    steps.stream()
                        .filter(step -> step.thread() == thread)
                        .reduce((earlier, later) -> later)
                        .stream())
            .toList();
    return !ends.isEmpty() || steps.isEmpty()
        ? ends
        : List.of(
            steps.stream().filter(Step::stale).findFirst().orElse(steps.get(steps.size() - 1)));
  }

  private static InconclusiveException inconclusive(String reason, Exploration result) {
    InconclusiveException failure = new InconclusiveException(reason);
    result.limits().stream()
        .filter(limit -> OBSTACLES.contains(limit.kind()))
        .findFirst()
        .map(Limit::site)
        .ifPresent(site -> failure.setStackTrace(stackOf(site)));
    return failure;
  }

  private static StackTraceElement[] stackOf(Site site) {
    return site.stack().stream().map(Frame::element).toArray(StackTraceElement[]::new);
  }
}
