package dev.jumpq.harness.faults;

import static dev.jumpq.harness.subject.QueueMethod.OFFER;
import static dev.jumpq.harness.subject.QueueMethod.OFFER_BATCH;
import static dev.jumpq.harness.subject.QueueMethod.OFFER_IF_SIZE_BELOW;
import static dev.jumpq.harness.subject.QueueMethod.PEEK;
import static dev.jumpq.harness.subject.QueueMethod.POLL;
import static dev.jumpq.harness.subject.QueueMethod.PUT;
import static dev.jumpq.harness.subject.QueueMethod.TAKE;
import static dev.jumpq.harness.subject.QueueMethod.TIMED_OFFER;
import static dev.jumpq.harness.subject.QueueMethod.TIMED_POLL;
import static dev.jumpq.harness.subject.QueueMethod.TRY_OFFER;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.faults.FaultScenario.Part;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Caller;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Each allocation fails in turn, be it in the queue or in a class of the JDK that it uses.
 *
 * @param methods a pattern for the queue's methods in which allocations fail
 */
record AllocationTrial(
    Property property,
    List<Trait> needs,
    String methods,
    double weight,
    Function<BoundaryStates, Stream<FaultScenario>> faultScenarios)
    implements Trial {
  /** Enough for a collection of waiters to outgrow any first size that the JDK gives it. */
  private static final int CROWD = 18;

  private static final String PRODUCER = "producer";
  private static final String CONSUMER = "consumer";
  private static final String OFFERS = "offer.*|tryOffer";

  private static final AllocationTrial OFFER_AGAINST_CONSUMER =
      trial(
          "offerAgainstConsumer",
          "an offer, beside a consumer that reaches its position",
          OFFERS,
          1,
          boundaries ->
              boundaries.growthOrEmpty().stream().flatMap(start -> againstConsumer(start, OFFER)));

  private static final AllocationTrial OFFER_AGAINST_OFFER =
      trial(
          "offerAgainstOffer",
          "one of two racing offers",
          OFFERS,
          1,
          boundaries ->
              boundaries.growthOrEmpty().stream().map(start -> againstOffer(start, OFFER)),
          Trait.MANY_PRODUCERS);

  private static final AllocationTrial WAITING_FOR_ROOM =
      trial(
          "put",
          "put or a timed offer on a full queue, or in the poll that makes room",
          ".*",
          4,
          AllocationTrial::waitingForRoom,
          Trait.PUT,
          Trait.BOUNDED);

  static Stream<Recovery> recoveries(Subject subject) {
    return Stream.of(OFFER_AGAINST_CONSUMER, OFFER_AGAINST_OFFER, WAITING_FOR_ROOM)
        .filter(trial -> subject.lacks(trial.needs).isEmpty())
        .flatMap(
            trial -> {
              FailingSites failing = new FailingSites(subject, trial.methods);
              return trial.scenarios(subject).stream()
                  .limit(1)
                  .map(
                      scenario ->
                          new Recovery(
                              trial.property,
                              subject,
                              scenario,
                              options -> options.withFailingAllocations(failing)));
            });
  }

  /** Smallest first, so that the large ones get the time that these leave. */
  static List<AllocationTrial> all() {
    return List.of(
        trial("offer", "an offer that runs alone", OFFERS, 1, AllocationTrial::offersAlone),
        OFFER_AGAINST_CONSUMER,
        OFFER_AGAINST_OFFER,
        trial(
            "batch",
            "a batch that runs alone",
            OFFERS,
            1,
            boundaries ->
                Stream.of(boundaries.empty(), boundaries.first())
                    .distinct()
                    .map(start -> FaultScenario.of(start, Part.of(PRODUCER, OFFER_BATCH))),
            Trait.OFFER_BATCH),
        trial(
            "batchInRace",
            "a batch, beside the consumer or another producer",
            OFFERS,
            2,
            AllocationTrial::batchInRace,
            Trait.OFFER_BATCH),
        trial(
            "poll",
            "poll or peek, beside an offer",
            "poll|peek",
            1,
            boundaries -> againstConsumer(boundaries.first(), OFFER)),
        trial(
            "iterator",
            "an iterator, beside an offer and a poll",
            "iterator|hasNext|next",
            2,
            boundaries ->
                Stream.of(
                    FaultScenario.of(
                        boundaries.first(),
                        Part.of("observer", QueueMethod.ITERATE),
                        Part.of("worker", OFFER, POLL))),
            Trait.ITERATOR),
        WAITING_FOR_ROOM,
        trial(
            "take",
            "take or a timed poll, or in the offer that it waits for",
            ".*",
            4,
            AllocationTrial::waitingForElement,
            Trait.TAKE),
        trial(
            "parkedProducers",
            "put, while up to " + (CROWD - 1) + " other producers are parked",
            "put",
            1,
            boundaries ->
                boundaries.nearlyFull(0).stream()
                    .limit(1)
                    .map(full -> crowd(full, PUT, TAKE, CROWD)),
            Trait.PUT,
            Trait.TAKE,
            Trait.BOUNDED,
            Trait.MANY_PRODUCERS),
        trial(
            "parkedConsumers",
            "take, while up to " + (CROWD - 1) + " other consumers are parked",
            "take",
            1,
            AllocationTrial::crowdOfConsumers,
            Trait.PUT,
            Trait.TAKE,
            Trait.MANY_CONSUMERS),
        trial(
            "twoProducersAndConsumer",
            "one of two racing offers, beside the consumer",
            OFFERS,
            4,
            boundaries ->
                Stream.of(
                    FaultScenario.of(
                        boundaries.first(),
                        Part.of("producer 1", OFFER),
                        Part.of("producer 2", OFFER),
                        Part.of(CONSUMER).then(boundaries.first().held() + 1, POLL))),
            Trait.MANY_PRODUCERS));
  }

  private static AllocationTrial trial(
      String name,
      String where,
      String methods,
      double weight,
      Function<BoundaryStates, Stream<FaultScenario>> faultScenarios,
      Trait... needs) {
    String promise =
        "After an OutOfMemoryError at any allocation in %s, every call returns, nothing is lost, and the queue goes on working."
            .formatted(where);
    return new AllocationTrial(
        new Property("allocation." + name, promise),
        List.of(needs),
        methods,
        weight,
        faultScenarios);
  }

  static Stream<FaultScenario> offersAlone(BoundaryStates boundaries) {
    List<QueueMethod> calls =
        Stream.of(
                Stream.of(OFFER),
                ifHas(boundaries, Trait.TRY_OFFER, TRY_OFFER),
                ifHas(boundaries, Trait.OFFER_IF_SIZE_BELOW, OFFER_IF_SIZE_BELOW))
            .flatMap(kinds -> kinds)
            .toList();
    return Stream.of(
            boundaries.growthOrEmpty(), boundaries.nearlyFull(1), List.of(boundaries.empty()))
        .flatMap(List::stream)
        .distinct()
        .flatMap(
            start -> calls.stream().map(call -> FaultScenario.of(start, Part.of(PRODUCER, call))));
  }

  private static Stream<QueueMethod> ifHas(
      BoundaryStates boundaries, Trait trait, QueueMethod call) {
    return boundaries.subject().has(trait) ? Stream.of(call) : Stream.empty();
  }

  static Stream<FaultScenario> againstConsumer(Start start, QueueMethod call) {
    return Stream.of(POLL, PEEK)
        .map(last -> Part.of(CONSUMER).then(start.held(), POLL).then(1, last))
        .map(consumer -> FaultScenario.of(start, Part.of(PRODUCER, call), consumer));
  }

  static FaultScenario againstOffer(Start start, QueueMethod call) {
    return FaultScenario.of(start, Part.of("producer 1", call), Part.of("producer 2", OFFER));
  }

  private static Stream<FaultScenario> batchInRace(BoundaryStates boundaries) {
    return Stream.concat(
        againstConsumer(boundaries.first(), OFFER_BATCH),
        ifHas(boundaries, Trait.MANY_PRODUCERS, OFFER_BATCH)
            .map(call -> againstOffer(boundaries.first(), call)));
  }

  /** The call that ends a wait comes twice, because one of them may fail. */
  static Stream<FaultScenario> waitingForRoom(BoundaryStates boundaries) {
    return Stream.concat(Stream.of(PUT), ifHas(boundaries, Trait.TIMED_OFFER, TIMED_OFFER))
        .flatMap(
            call ->
                boundaries.nearlyFull(0).stream()
                    .map(
                        full ->
                            FaultScenario.of(
                                full, Part.of(PRODUCER, call), Part.of(CONSUMER, POLL, POLL))));
  }

  /** As in {@link #waitingForRoom}, with a spare offer. */
  private static Stream<FaultScenario> waitingForElement(BoundaryStates boundaries) {
    Start start = boundaries.first();
    return Stream.concat(Stream.of(TAKE), ifHas(boundaries, Trait.TIMED_POLL, TIMED_POLL))
        .map(call -> Part.of(CONSUMER).then(start.held(), POLL).then(1, call))
        .map(consumer -> FaultScenario.of(start, Part.of(PRODUCER, OFFER, OFFER), consumer));
  }

  /** Nobody is paused: the threads park one after another, and then one more releases them. */
  private static FaultScenario crowd(
      Start start, QueueMethod waiting, QueueMethod releasing, int releases) {
    List<Part> parts = new ArrayList<>(List.of(Part.of("idle")));
    for (int i = 1; i <= CROWD; i++) {
      parts.add(Part.of(waiting + " " + i, waiting));
    }
    parts.add(Part.of("releaser").then(releases, releasing));
    return new FaultScenario(start, parts);
  }

  /** With a spare put if it fits, because a take may add for a parked producer, and fail it. */
  private static Stream<FaultScenario> crowdOfConsumers(BoundaryStates boundaries) {
    Start empty = boundaries.empty();
    int spare = boundaries.subject().capacity(empty.capacity()) > 1 ? 1 : 0;
    return Stream.of(crowd(empty, TAKE, PUT, CROWD + spare));
  }

  @Override
  public List<Property> properties() {
    return List.of(property);
  }

  /** This trial's scenarios, for an exploration with {@link FailingSites}. */
  private List<Scenario> scenarios(Subject subject) {
    return scenarios(BoundaryStates.of(subject));
  }

  private List<Scenario> scenarios(BoundaryStates boundaries) {
    return faultScenarios
        .apply(boundaries)
        .map(
            faultScenario ->
                faultScenario.scenario(boundaries.subject(), ElementAccounting.Scope.AFTERWARDS))
        .toList();
  }

  @Override
  public void run(Session session) {
    Subject subject = session.subject();
    BoundaryStates boundaries = BoundaryStates.of(subject);
    List<Scenario> scenarios = scenarios(boundaries);
    if (scenarios.isEmpty()) {
      session.report(session.check(property).inconclusive(BoundaryStates.TOO_LARGE_TO_FILL));
      return;
    }
    FailingSites failing = new FailingSites(subject, methods);
    Explorations explorations = new Explorations();
    explorations.addWithFaults(
        session, scenarios, options -> options.withFailingAllocations(failing));
    Check.Builder check =
        explorations
            .check(session, property)
            .count("allocation sites", failing.count())
            .count(
                "executions with a failed call", explorations.executionsWith(Caller.OUT_OF_MEMORY));
    if (check.build().verdict() == Verdict.FAIL) {
      check.search(null);
    } else if (boundaries.limit().isPresent()) {
      check.inconclusive(boundaries.limit().get());
    } else if (failing.count() == 0) {
      check.note("These calls allocated nothing, so nothing failed.");
    }
    session.report(check);
  }
}
