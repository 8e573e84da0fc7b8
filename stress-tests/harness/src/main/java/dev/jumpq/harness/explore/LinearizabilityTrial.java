package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.spec.Anomaly;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.spec.Scripts;
import dev.jumpq.harness.spec.SecondSearches;
import dev.jumpq.harness.spec.SmallScripts;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Clue.ClueType;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Explores one topic's scripts until one is not linearizable or the time is up. */
record LinearizabilityTrial(Topic topic) implements SingleTrial {
  /** With less time left than this, a trial ends rather than start on larger scripts. */
  private static final Duration DEEP = Duration.ofMinutes(1);

  /** However late it is, so many scripts run. None takes more than its part of the time. */
  private static final int FEWEST_SCRIPTS = 6;

  /**
   * How a trial spends time, as long as all its searches end.
   *
   * @param overtime the part of the suite's time for which it may go on, to stay exhaustive
   * @param longestSearch the part of the suite's time that one search may take
   * @param lastStart the part of its own time after which it starts no further script
   */
  private record Pace(double overtime, double longestSearch, double lastStart) {
    static final Pace BRISK = new Pace(0.15, ExploreSuite.LARGEST_PART, 0.5);

    /** One search of calls that wait takes seconds. */
    static final Pace WAITING = new Pace(0.4, 0.15, 0.0625);
  }

  private static final Duration FIRST_LOOK = Duration.ofMillis(20);
  private static final Duration PAUSING_TIME = Duration.ofSeconds(1);

  @Override
  public Property property() {
    return ExploreSuite.propertyOf(topic);
  }

  @Override
  public List<Trait> needs() {
    return topic.needs();
  }

  @Override
  public double weight() {
    if (topic.waits()) {
      // Time-outs and a second consumer each make a search longer.
      return 32
          * (Topic.timed().contains(topic) ? 2 : 1)
          * (needs().contains(Trait.MANY_CONSUMERS) ? 2 : 1);
    }
    return topic.isBasic() || Topic.listed().contains(topic) ? 6 : 2;
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    Searches searches = new Searches(session);
    List<Exploration> explored = searches.run();
    Optional<String> unfilled =
        Boundary.unfilled(session.subject(), Subject.LARGEST_REPEATED_FILL)
            .filter(why -> needs().contains(Trait.BOUNDED));
    if (explored.isEmpty()) {
      unfilled.ifPresentOrElse(
          check::inconclusive, () -> check.notSupported("the queue has none of these calls"));
    } else {
      long exhausted = explored.stream().filter(e -> e.coverage() == Coverage.EXHAUSTIVE).count();
      ExplorationChecks.ofGenerated(check, explored, searches::anomalyOf)
          .count("scenarios", explored.size())
          .count("scenarios exhausted", exhausted);
      unfilled
          .filter(why -> check.build().verdict() == Verdict.PASS)
          .ifPresent(check::inconclusive);
    }
    if (topic.equals(Topic.OFFER_POLL) && check.build().verdict() == Verdict.FAIL) {
      check.clue(ClueType.BASIC_USE, "");
    }
    return check;
  }

  /** Each fixed script gets a first look before any gets a long search, so faults show early. */
  private final class Searches {
    private final Session session;
    private final Subject subject;
    private final Map<Script, Exploration> explored = new LinkedHashMap<>();
    private final Pace pace = topic.waits() ? Pace.WAITING : Pace.BRISK;
    private final Deadline end;
    private final Deadline overtime;

    /** By the judge's words, which come back as the summary of a violation. */
    private final Map<String, Anomaly> anomalies = new ConcurrentHashMap<>();

    private boolean violated;

    /** Whether a search has run out of time, other than in its first look. */
    private boolean cutShort;

    Searches(Session session) {
      this.session = session;
      this.subject = session.subject();
      this.end = Deadline.after(ExploreSuite.allowance(session));
      this.overtime = Deadline.after(session.suiteDeadline().share(pace.overtime, 1));
    }

    List<Exploration> run() {
      // Further scripts start early enough for the last one to finish.
      Deadline lastStart = Deadline.after(end.share(pace.lastStart, 1));
      new Scripts(topic, subject).fixed().forEach(script -> explore(script, FIRST_LOOK));
      List<Script> unfinished =
          explored.keySet().stream()
              .filter(
                  script ->
                      Objects.requireNonNull(explored.get(script)).hasLimit(Limit.Cause.BUDGET))
              .toList();
      for (int left = unfinished.size(); left > 0 && (!end.passed() || hasOvertime()); left--) {
        finish(
            unfinished.get(unfinished.size() - left), end.share(1, Math.min(left, FEWEST_SCRIPTS)));
      }
      exploreUntil(lastStart, SmallScripts.of(topic, subject, session.seed()));
      for (Stream<Script> larger : SmallScripts.larger(topic, subject, session.seed())) {
        if (end.left().compareTo(DEEP) > 0) {
          exploreUntil(Deadline.after(end.share(1, 2)), larger);
        }
      }
      return List.copyOf(explored.values());
    }

    private void exploreUntil(Deadline lastStart, Stream<Script> scripts) {
      scripts
          .takeWhile(
              script ->
                  !violated
                      && (explored.size() < FEWEST_SCRIPTS
                          || !(lastStart.passed() || session.deadline().passed())))
          .filter(script -> !explored.containsKey(script))
          .forEach(script -> finish(script, end.share(1, 2)));
    }

    private boolean hasOvertime() {
      return !cutShort && !overtime.passed();
    }

    private void finish(Script script, Duration share) {
      Duration largest = session.suiteDeadline().share(pace.longestSearch, 1);
      explore(script, hasOvertime() ? Collections.max(List.of(end.left(), largest)) : share);
      Exploration search = explored.get(script);
      cutShort |= search != null && search.hasLimit(Limit.Cause.BUDGET);
    }

    private void explore(Script script, Duration time) {
      if (violated) {
        return;
      }
      Options options =
          ExploreSuite.options(session, Collections.max(List.of(time, FIRST_LOOK)))
              .withStopAtFirstViolation(true);
      Exploration exploration = search(script, options);
      violated = !exploration.violations().isEmpty();
      explored.put(script, violated ? shrink(script, exploration, options) : exploration);
    }

    private Scenario notingAnomalies(Script script) {
      Scenario scenario = ScriptScenarios.of(script, subject);
      return scenario.withJudge(
          history -> {
            Optional<String> problem = scenario.judge().apply(history);
            problem.ifPresent(
                words ->
                    anomalies.put(
                        words,
                        Anomaly.of(script.start().model(subject), ScriptScenarios.calls(history))));
            return problem;
          });
    }

    String anomalyOf(Violation rejection) {
      return Objects.requireNonNull(anomalies.get(rejection.summary())).name();
    }

    private static MemoryModel modelOf(Exploration failure) {
      return Exploration.reachOf(failure.violations()).model();
    }

    private Exploration shrink(Script script, Exploration failure, Options options) {
      return script.shrink(
          failure,
          subject,
          () -> !session.suiteDeadline().passed(),
          simpler -> {
            Exploration attempt = search(simpler, options);
            // A simpler script must not need weaker memory, or the fault would look milder.
            return attempt.violations().isEmpty()
                    || modelOf(failure).isStrongerThan(modelOf(attempt))
                ? null
                : attempt;
          });
    }

    private Exploration search(Script script, Options options) {
      session.progress();
      Scenario scenario = notingAnomalies(script);
      Exploration searched =
          SecondSearches.enough(
              each -> Explorer.explore(scenario, each), options, explored.values());
      return explored.containsKey(script)
          ? searched
          : SecondSearches.orPaused(
              searched, script, scenario, options.withWorkers(1).withBudget(PAUSING_TIME));
    }
  }
}
