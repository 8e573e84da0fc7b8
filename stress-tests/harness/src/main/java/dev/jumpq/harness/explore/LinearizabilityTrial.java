package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.spec.SmallScripts;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Trait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Explores one topic's scripts until one is not linearizable or the time is up. */
record LinearizabilityTrial(Topic topic) implements Trial {
  /** With less time left than this, a trial ends rather than start on larger scripts. */
  private static final Duration DEEP = Duration.ofMinutes(1);

  /**
   * No script takes more than this part of the time, so that a large one cannot be the only one.
   */
  private static final int FEWEST_SCRIPTS = 6;

  private static final Duration LEAST_TIME = Duration.ofMillis(20);

  @Override
  public List<Property> properties() {
    return List.of(ExploreSuite.propertyOf(topic));
  }

  @Override
  public List<Trait> needs() {
    return topic.needs();
  }

  @Override
  public double weight() {
    return topic.isBasic() ? 6 : 2;
  }

  @Override
  public void run(Session session) {
    List<Exploration> explored = new ArrayList<>();
    boolean holds =
        exploreAll(SmallScripts.of(topic, session.subject(), session.seed()), session, explored);
    for (Stream<Script> larger : SmallScripts.larger(topic, session.subject(), session.seed())) {
      if (holds && session.deadline().left().compareTo(DEEP) > 0) {
        holds = exploreAll(larger, session, explored);
      }
    }
    long exhausted = explored.stream().filter(e -> e.coverage() == Coverage.EXHAUSTIVE).count();
    session.report(
        ExplorationChecks.of(session.check(properties().get(0)), explored)
            .count("scenarios", explored.size())
            .count("scenarios exhausted", exhausted));
  }

  /** Adds to {@code explored} while time lasts, and returns false at a violation. */
  private static boolean exploreAll(
      Stream<Script> scripts, Session session, List<Exploration> explored) {
    Duration each =
        Collections.max(List.of(session.deadline().share(1, FEWEST_SCRIPTS), LEAST_TIME));
    Options options =
        Options.defaults().withSeed(session.seed()).withBudget(each).withStopAtFirstViolation(true);
    Iterator<Script> rest = scripts.iterator();
    while (rest.hasNext() && (explored.size() < FEWEST_SCRIPTS || !session.deadline().passed())) {
      Script script = rest.next();
      Exploration exploration = explore(script, session, options);
      if (!exploration.violations().isEmpty()) {
        explored.add(
            script.shrink(
                exploration,
                session.subject(),
                () -> !session.suiteDeadline().passed(),
                simpler -> {
                  Exploration attempt = explore(simpler, session, options);
                  return attempt.violations().isEmpty() ? null : attempt;
                }));
        return false;
      }
      explored.add(exploration);
    }
    return true;
  }

  private static Exploration explore(Script script, Session session, Options options) {
    return Explorer.explore(ScriptScenarios.of(script, session.subject()), options);
  }
}
