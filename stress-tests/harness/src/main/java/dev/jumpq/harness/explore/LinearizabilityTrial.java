package dev.jumpq.harness.explore;

import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Exploration.Coverage;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Options;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Trait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Explores one topic's scripts until one is not linearizable or the time is up. */
record LinearizabilityTrial(Topic topic) implements Trial {
  private static final int MOST_SCRIPTS = 2_000;

  /**
   * No script takes more than this part of the time, so that a large one cannot be the only one.
   */
  private static final int FEWEST_SCRIPTS = 6;

  private static final Duration LEAST_TIME = Duration.ofMillis(20);

  @Override
  public List<Property> properties() {
    return List.of(
        new Property(
            "linearizable." + topic.name(),
            "Under weak memory, with happens-before as the order: " + topic.description()));
  }

  @Override
  public List<Trait> needs() {
    return topic.needs();
  }

  /** The topics that every queue has matter most. */
  @Override
  public double weight() {
    return topic.needs().isEmpty() ? 6 : 2;
  }

  @Override
  public void run(Session session) {
    Duration each =
        Collections.max(List.of(session.deadline().share(1, FEWEST_SCRIPTS), LEAST_TIME));
    Options options =
        Options.defaults().withSeed(session.seed()).withBudget(each).withStopAtFirstViolation(true);
    Iterator<Script> scripts =
        SmallScripts.of(topic, session.subject(), session.seed()).limit(MOST_SCRIPTS).iterator();
    List<Exploration> explored = new ArrayList<>();
    while (scripts.hasNext()
        && (explored.size() < FEWEST_SCRIPTS || !session.deadline().passed())) {
      Script script = scripts.next();
      Exploration exploration = explore(script, session, options);
      explored.add(exploration);
      if (!exploration.violations().isEmpty()) {
        explored.set(explored.size() - 1, shrink(script, exploration, session, options));
        break;
      }
    }
    long exhausted = explored.stream().filter(e -> e.coverage() == Coverage.EXHAUSTIVE).count();
    session.report(
        Findings.of(session.check(properties().get(0)), explored)
            .count("scenarios", explored.size())
            .count("scenarios exhausted", exhausted));
  }

  private static Exploration explore(Script script, Session session, Options options) {
    return Explorer.explore(ScriptScenarios.of(script, session.subject()), options);
  }

  /** The failure of the simplest script that still fails. */
  private static Exploration shrink(
      Script script, Exploration failure, Session session, Options options) {
    for (Script simpler : script.simplifications()) {
      if (simpler.alwaysEnds(session.subject()) && !session.suiteDeadline().passed()) {
        Exploration attempt = explore(simpler, session, options);
        if (!attempt.violations().isEmpty()) {
          return shrink(simpler, attempt, session, options);
        }
      }
    }
    return failure;
  }
}
