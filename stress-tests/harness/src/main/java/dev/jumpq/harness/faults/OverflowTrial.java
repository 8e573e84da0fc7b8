package dev.jumpq.harness.faults;

import static dev.jumpq.harness.subject.QueueMethod.CLOSE;
import static dev.jumpq.harness.subject.QueueMethod.OFFER;
import static dev.jumpq.harness.subject.QueueMethod.OFFER_BATCH;
import static dev.jumpq.harness.subject.QueueMethod.PEEK;
import static dev.jumpq.harness.subject.QueueMethod.POLL;
import static dev.jumpq.harness.subject.QueueMethod.RELAXED_POLL;
import static dev.jumpq.harness.subject.QueueMethod.TAKE;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.harness.faults.FaultScenario.Part;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Caller;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Each call within the queue's methods throws {@link StackOverflowError} in turn. That includes the
 * accesses through a {@code VarHandle} or {@code Unsafe}, which are calls to the interpreter.
 */
record OverflowTrial(
    Property property,
    List<Trait> needs,
    Function<BoundaryStates, Stream<FaultScenario>> faultScenarios)
    implements Trial {
  private static final String PRODUCER = "producer";
  private static final String CONSUMER = "consumer";

  private static final OverflowTrial WAITING_FOR_ROOM =
      trial(
          "put",
          "put on a full queue, or in the poll that makes room",
          boundaries -> AllocationTrial.waitingForRoom(boundaries).limit(1),
          Trait.PUT,
          Trait.BOUNDED);

  private static final OverflowTrial WAITING_FOR_ELEMENT =
      trial(
          "take",
          "take, or in the offer that it waits for",
          boundaries ->
              Stream.of(
                  FaultScenario.of(
                      boundaries.empty(),
                      Part.of(PRODUCER, OFFER, OFFER),
                      Part.of(CONSUMER, TAKE))),
          Trait.TAKE);

  static Stream<Recovery> recoveries(Subject subject) {
    FailingSites failing = new FailingSites(subject, ".*");
    return Stream.of(WAITING_FOR_ROOM, WAITING_FOR_ELEMENT)
        .filter(trial -> subject.lacks(trial.needs).isEmpty())
        .flatMap(
            trial ->
                trial
                    .faultScenarios
                    .apply(BoundaryStates.of(subject))
                    .map(each -> each.scenario(subject, ElementAccounting.Scope.AFTERWARDS))
                    .filter(scenario -> !takesJdkLocks(scenario))
                    .map(
                        scenario ->
                            new Recovery(
                                trial.property,
                                subject,
                                scenario,
                                options ->
                                    options
                                        .withPausing(Pausing.WHILE_OTHERS_RUN)
                                        .withFailingCalls(failing))));
  }

  /** Failing any call would fail unlock itself, and so every queue that is built on such a lock. */
  private static boolean takesJdkLocks(Scenario scenario) {
    return !Explorations.callsIn(scenario, FailingSites::isInJdkLock).isEmpty();
  }

  static List<OverflowTrial> all() {
    return List.of(
        trial("offer", "an offer that runs alone", AllocationTrial::offersAlone),
        trial("poll", "a poll or peek that runs alone", OverflowTrial::pollsAlone),
        trial(
            "batch",
            "a batch that runs alone",
            boundaries ->
                Stream.of(boundaries.empty(), boundaries.first(), boundaries.roomy())
                    .distinct()
                    .map(start -> FaultScenario.of(start, Part.of(PRODUCER, OFFER_BATCH))),
            Trait.OFFER_BATCH),
        trial(
            "offerAgainstPoll",
            "an offer, or in the poll that reaches its position",
            boundaries ->
                Stream.of(boundaries.empty(), boundaries.first())
                    .distinct()
                    .flatMap(start -> AllocationTrial.againstConsumer(start, OFFER).limit(1))),
        trial(
            "offerAgainstOffer",
            "one of two racing offers",
            boundaries ->
                Stream.of(boundaries.empty(), boundaries.first())
                    .distinct()
                    .map(start -> AllocationTrial.againstOffer(start, OFFER)),
            Trait.MANY_PRODUCERS),
        WAITING_FOR_ROOM,
        WAITING_FOR_ELEMENT,
        trial(
            "close",
            "take, or in a close that is then called again",
            boundaries ->
                Stream.of(
                    FaultScenario.of(
                        boundaries.empty(),
                        Part.of("closer", CLOSE, CLOSE),
                        Part.of(CONSUMER, TAKE))),
            Trait.TAKE,
            Trait.CLOSE));
  }

  private static OverflowTrial trial(
      String name,
      String where,
      Function<BoundaryStates, Stream<FaultScenario>> faultScenarios,
      Trait... needs) {
    String promise =
        "After a StackOverflowError at any call in %s, every call returns, no other element is lost, and the queue goes on working."
            .formatted(where);
    return new OverflowTrial(
        new Property("overflow." + name, promise), List.of(needs), faultScenarios);
  }

  /** Each removes an element from either side of a link. */
  private static Stream<FaultScenario> pollsAlone(BoundaryStates boundaries) {
    Start linked = boundaries.linked();
    return Stream.of(POLL, RELAXED_POLL)
        .filter(call -> call == POLL || boundaries.subject().has(Trait.RELAXED_POLL))
        .map(
            call ->
                FaultScenario.of(
                    linked, Part.of(CONSUMER).then(linked.held(), call).then(1, PEEK, call)));
  }

  @Override
  public List<Property> properties() {
    return List.of(property);
  }

  @Override
  public double weight() {
    return 0.5;
  }

  @Override
  public void run(Session session) {
    Subject subject = session.subject();
    BoundaryStates boundaries = BoundaryStates.of(subject);
    Set<String> remarks = new ConcurrentSkipListSet<>();
    List<Scenario> scenarios =
        faultScenarios
            .apply(boundaries)
            .map(
                faultScenario ->
                    faultScenario.scenario(
                        subject, ElementAccounting.Scope.AFTERWARDS, remarks::add))
            .toList();
    if (scenarios.isEmpty()) {
      session.report(session.check(property).inconclusive(BoundaryStates.TOO_LARGE_TO_FILL));
      return;
    }
    if (takesJdkLocks(scenarios.get(0))) {
      session.report(
          session
              .check(property)
              .notSupported(
                  "the queue takes the JDK's locks, which rely on stack that the JVM reserves for them"));
      return;
    }
    FailingSites failing = new FailingSites(subject, ".*");
    Explorations explorations = new Explorations();
    explorations.addWithFaults(session, scenarios, options -> options.withFailingCalls(failing));
    Check.Builder check =
        explorations
            .check(session, property)
            .count("call sites", failing.count())
            .count(
                "executions with a failed call",
                explorations.executionsWith(Caller.STACK_OVERFLOW));
    if (check.build().verdict() == Verdict.FAIL) {
      check.search(null);
    } else {
      remarks.forEach(check::note);
      boundaries.limit().ifPresent(limit -> check.note("Growth was not reached: " + limit));
    }
    session.report(check);
  }
}
