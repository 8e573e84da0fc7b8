package dev.jumpq.harness.soak;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;

/** The rounds of one trial: how many to run, and what they add up to. */
final class Rounds {
  /** With less work than this, a check has shown too little to pass. */
  private static final long LEAST_WORK = 200;

  /** How long past its deadline a trial may try for that much. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  final Subject subject;

  private final Session session;
  private final Map<Breach, Property> properties;
  private final String work;
  private final SplittableRandom random;
  private final Deadline lastChance;
  private final Map<String, Long> counts = new TreeMap<>();
  private final Set<Property> failed = new HashSet<>();

  /** Why no more rounds run, or empty. */
  private String stopped = "";

  /**
   * Prepares a trial.
   *
   * @param properties the check that each fault fails; other faults are another trial's business
   * @param work the count that shows how much the trial has done
   */
  Rounds(Session session, Map<Breach, Property> properties, String work) {
    this.session = session;
    subject = session.subject();
    this.properties = properties;
    this.work = work;
    random = new SplittableRandom(session.seed());
    lastChance = Deadline.after(session.deadline().left().plus(GRACE));
    properties.forEach(
        (fault, property) ->
            fault
                .absence(subject)
                .ifPresent(why -> session.report(session.check(property).notSupported(why))));
  }

  boolean wantsAnother() {
    return stopped.isEmpty()
        && (!session.deadline().passed() || (!didEnough() && !lastChance.passed()));
  }

  private boolean didEnough() {
    return counts.getOrDefault(work, 0L) >= LEAST_WORK;
  }

  /** Runs a round, on the queue as {@code wrapper} presents it. {@link #enter} comes next. */
  Round run(CallMix usable, UnaryOperator<Queue<Object>> wrapper)
      throws InterruptedException, ExecutionException {
    session.progress();
    Setup setup = Setup.random(session.subject(), random);
    Queue<Object> queue = wrapper.apply(setup.newQueue(session.subject()));
    Round round = new Round(subject, usable, setup, queue, random);
    if (!round.run()) {
      stop("a stall ended the run");
      session.spoilJvm();
    }
    return round;
  }

  /** Ends the trial early, so that no check of it passes. */
  void stop(String why) {
    stopped = why;
  }

  Property propertyOf(Breach fault) {
    return Objects.requireNonNull(properties.get(fault));
  }

  /** Adds up a round's work, and reports its faults at once. */
  void enter(Target round) {
    Breaches breaches = round.breaches();
    counts.merge("rounds", 1L, Long::sum);
    breaches.counts().forEach((what, count) -> counts.merge(what, count, Long::sum));
    String where =
        "In round %d, with %s."
            .formatted(counts.get("rounds"), round.setup().describe(session.subject()));
    new TreeMap<>(breaches.evidence())
        .forEach(
            (fault, failure) -> {
              Property property = properties.get(fault);
              if (property != null && failed.add(property)) {
                Check.Builder check = session.check(property).counts(counts).note(where);
                failure.accept(check);
                session.report(check);
              }
            });
  }

  /** The check of a property that no round has failed. */
  Check.Builder unfailed(Property property) {
    Check.Builder check = session.check(property).counts(counts);
    if (!stopped.isEmpty()) {
      return check.inconclusive(stopped);
    }
    return didEnough()
        ? check.pass()
        : check.inconclusive("only %d %s".formatted(counts.getOrDefault(work, 0L), work));
  }

  /** Gives each property that has no verdict yet its own. */
  void reportTheRest() {
    properties.values().forEach(property -> session.report(unfailed(property)));
  }
}
