package dev.jumpq.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Explores actors that are written as lambdas. An outcome lists what they returned. */
final class Explored {
  static final Options OPTIONS = Options.defaults().withBudget(Duration.ofMinutes(1));

  interface Action {
    void run() throws Exception;
  }

  private Explored() {}

  /** An actor that adds nothing to the outcome. */
  static Runnable doing(Action action) {
    return () -> {
      try {
        action.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }

  static Runnable returning(Callable<?> body) {
    return doing(
        () -> {
          Calls.begin("actor");
          Calls.end(body.call());
        });
  }

  static Scenario scenario(Runnable... actors) {
    Scenario scenario = Scenario.named("test");
    for (int index = 0; index < actors.length; index++) {
      scenario = scenario.withActor("actor" + index, actors[index]);
    }
    return scenario;
  }

  static Exploration of(Runnable... actors) {
    return Explorer.explore(scenario(actors), OPTIONS);
  }

  /** Of a search that must be exhaustive and free of hangs and exceptions. */
  static List<String> outcomes(Runnable... actors) {
    return outcomes(of(actors));
  }

  static List<String> outcomes(Exploration exploration) {
    assertThat(exploration.violations()).extracting(Violation::summary).isEmpty();
    assertThat(exploration.coverage())
        .as("%s", exploration.limits())
        .isEqualTo(Coverage.EXHAUSTIVE);
    return exploration.outcomes().stream().map(OutcomeCount::id).toList();
  }

  static List<Violation.ViolationType> violations(Runnable... actors) {
    return of(actors).violations().stream().map(Violation::kind).distinct().toList();
  }

  /** The outcomes of a search that may have limits, but must have no violation. */
  static List<String> seen(Exploration exploration) {
    assertThat(exploration.violations()).extracting(Violation::summary).isEmpty();
    assertThat(exploration.coverage())
        .as("%s", exploration.limits())
        .isIn(Coverage.EXHAUSTIVE, Coverage.BOUNDED);
    return exploration.outcomes().stream()
        .filter(each -> each.count() > 0)
        .map(OutcomeCount::id)
        .toList();
  }

  static List<String> seen(Runnable... actors) {
    return seen(of(actors));
  }

  static List<Limit.Cause> limits(Exploration exploration) {
    return exploration.limits().stream().map(Limit::kind).distinct().toList();
  }

  static List<Limit.Cause> limits(Runnable... actors) {
    return limits(of(actors));
  }
}
