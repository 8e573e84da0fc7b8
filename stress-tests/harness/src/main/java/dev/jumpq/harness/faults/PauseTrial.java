package dev.jumpq.harness.faults;

import static dev.jumpq.harness.subject.QueueMethod.IS_EMPTY;
import static dev.jumpq.harness.subject.QueueMethod.OFFER;
import static dev.jumpq.harness.subject.QueueMethod.OFFER_BATCH;
import static dev.jumpq.harness.subject.QueueMethod.PEEK;
import static dev.jumpq.harness.subject.QueueMethod.POLL;
import static dev.jumpq.harness.subject.QueueMethod.PUT;
import static dev.jumpq.harness.subject.QueueMethod.RELAXED_PEEK;
import static dev.jumpq.harness.subject.QueueMethod.RELAXED_POLL;
import static dev.jumpq.harness.subject.QueueMethod.SIZE;
import static dev.jumpq.harness.subject.QueueMethod.TAKE;
import static dev.jumpq.harness.subject.QueueMethod.TRY_OFFER;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.harness.faults.ElementAccounting.Scope;
import dev.jumpq.harness.faults.FaultScenario.Part;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One thread is descheduled at each step of a call in turn, while another does much. */
record PauseTrial(
    Property property,
    List<Trait> needs,
    Pausing pausing,
    Scope scope,
    Function<BoundaryStates, Stream<FaultScenario>> faultScenarios)
    implements Trial {
  /** Calls that go round any ring, or fill any capacity, that the harness asks for. */
  private static final int LAP = 9;

  private static final String PAUSED = "paused";
  private static final String OTHER = "other";

  static List<PauseTrial> all() {
    return List.of(
        losesNothing(
            "offer", "A producer", List.of(), boundaries -> besideTraffic(boundaries, OFFER)),
        new PauseTrial(
            new Property(
                "pause.answers",
                "While a producer is paused in offer, other threads may wait for it. They are not told that the queue is full when it has room, nor (unless it is declared relaxed) that it is empty when an offer has returned."),
            List.of(Trait.MANY_PRODUCERS),
            Pausing.WHILE_OTHERS_RUN,
            Scope.ALL_THREADS,
            boundaries -> besideTraffic(boundaries, OFFER)),
        losesNothing(
            "offerBatch",
            "A producer",
            List.of(Trait.OFFER_BATCH),
            boundaries -> besideTraffic(boundaries, OFFER_BATCH)),
        losesNothing("poll", "The consumer", List.of(), PauseTrial::pausedPoll),
        losesNothing(
            "put",
            "A producer",
            List.of(Trait.PUT, Trait.BOUNDED),
            boundaries ->
                boundaries.nearlyFull(0).stream()
                    .map(
                        full ->
                            FaultScenario.of(
                                full,
                                Part.of(PAUSED, PUT),
                                Part.of(OTHER, POLL, POLL).then(others(boundaries), OFFER)))),
        losesNothing(
            "take",
            "The consumer",
            List.of(Trait.TAKE),
            boundaries ->
                Stream.of(1, LAP)
                    .map(
                        offers ->
                            FaultScenario.of(
                                boundaries.empty(),
                                Part.of(PAUSED, TAKE),
                                Part.of(OTHER).then(offers, OFFER)))),
        neverWaits(RELAXED_POLL, Trait.RELAXED_POLL),
        neverWaits(RELAXED_PEEK, Trait.RELAXED_PEEK),
        neverWaits(TRY_OFFER, Trait.TRY_OFFER, Trait.MANY_PRODUCERS));
  }

  private static PauseTrial losesNothing(
      String method,
      String who,
      List<Trait> needs,
      Function<BoundaryStates, Stream<FaultScenario>> faultScenarios) {
    String promise =
        "%s that is paused at any step of %s, for however long, goes on: every call returns, and no element is lost, doubled or reordered."
            .formatted(who, method);
    return new PauseTrial(
        new Property("pause." + method, promise),
        needs,
        Pausing.WHILE_OTHERS_RUN,
        Scope.AFTERWARDS,
        faultScenarios);
  }

  private static PauseTrial neverWaits(QueueMethod call, Trait... needs) {
    return new PauseTrial(
        new Property(
            "noWait." + call, call + " returns while a producer is paused at any step of offer."),
        List.of(needs),
        Pausing.UNTIL_OTHERS_RETURN,
        Scope.AFTERWARDS,
        boundaries -> besideOneCall(boundaries, call));
  }

  private static Stream<Start> starts(BoundaryStates boundaries) {
    return Stream.of(List.of(boundaries.empty(), boundaries.first()), boundaries.nearlyFull(1))
        .flatMap(List::stream)
        .distinct();
  }

  /** How many threads besides the paused producer may offer. */
  private static int others(BoundaryStates boundaries) {
    return boundaries.subject().has(Trait.MANY_PRODUCERS) ? 1 : 0;
  }

  /** The other thread fills the queue first, or empties it and then goes round the ring. */
  private static Stream<FaultScenario> besideTraffic(BoundaryStates boundaries, QueueMethod call) {
    int lap = others(boundaries) * LAP;
    return starts(boundaries)
        .flatMap(
            start ->
                Stream.of(
                        Part.of(OTHER).then(lap, OFFER).then(start.held() + 2, PEEK, POLL),
                        Part.of(OTHER).then(start.held() + 1, POLL).then(lap, OFFER, POLL))
                    .map(other -> FaultScenario.of(start, Part.of(PAUSED, call), other)));
  }

  private static Stream<FaultScenario> pausedPoll(BoundaryStates boundaries) {
    return Stream.concat(
            Stream.of(boundaries.empty(), boundaries.linked()), boundaries.nearlyFull(0).stream())
        .map(
            start ->
                FaultScenario.of(
                    start, Part.of(PAUSED, POLL, POLL), Part.of(OTHER).then(LAP, OFFER)));
  }

  /** A consumer's call comes when it has taken all that was there, and meets the offer's slot. */
  private static Stream<FaultScenario> besideOneCall(BoundaryStates boundaries, QueueMethod call) {
    QueueMethod advance = call == RELAXED_POLL || call == RELAXED_PEEK ? RELAXED_POLL : POLL;
    return starts(boundaries)
        .map(
            start ->
                FaultScenario.of(
                    start,
                    Part.of(PAUSED, OFFER),
                    Part.of(OTHER)
                        .then(call.consumes() ? start.held() : 0, advance)
                        .then(1, call)));
  }

  @Override
  public List<Property> properties() {
    return List.of(property);
  }

  @Override
  public double weight() {
    return 0.2;
  }

  @Override
  public void run(Session session) {
    Subject subject = session.subject();
    BoundaryStates boundaries = BoundaryStates.of(subject);
    List<FaultScenario> chosen = faultScenarios.apply(boundaries).toList();
    if (chosen.isEmpty()) {
      session.report(session.check(property).inconclusive(BoundaryStates.TOO_LARGE_TO_FILL));
      return;
    }
    Explorations explorations = new Explorations();
    for (FaultScenario faultScenario : chosen) {
      explorations.add(
          faultScenario.scenario(subject, scope), Explorations.pausing(session, pausing));
    }
    // Neither "exhaustive" nor "sampled" describes one execution for each pause.
    Check.Builder check = explorations.check(session, property).search(null);
    boundaries.limit().ifPresent(limit -> check.note("Growth was not reached: " + limit));
    if (check.build().verdict() == Verdict.PASS && !explorations.wereAllWhole()) {
      check.inconclusive("the budget ran out before the last pause");
    } else if (scope == Scope.ALL_THREADS) {
      noteWhoWaits(session, boundaries, check);
    }
    session.report(check);
  }

  /** No failure, since few queues are lock-free, but what their users need to know. */
  private static void noteWhoWaits(
      Session session, BoundaryStates boundaries, Check.Builder check) {
    Options options =
        Explorations.pausing(session, Pausing.UNTIL_OTHERS_RETURN).withStopAtFirstViolation(true);
    List<String> waiting =
        Stream.of(OFFER, POLL, PEEK, SIZE, IS_EMPTY)
            .filter(
                call ->
                    besideOneCall(boundaries, call)
                        .map(
                            faultScenario ->
                                faultScenario.scenario(session.subject(), Scope.AFTERWARDS))
                        .map(scenario -> Explorer.explore(scenario, options))
                        .anyMatch(PauseTrial::hangs))
            .map(QueueMethod::toString)
            .toList();
    check.note(
        "Of offer, poll, peek, size and isEmpty, these waited for the paused producer: %s."
            .formatted(waiting.isEmpty() ? "none" : String.join(", ", waiting)));
  }

  private static boolean hangs(Exploration exploration) {
    return exploration.violations().stream()
        .anyMatch(found -> found.kind() == Violation.ViolationType.HANG);
  }
}
