package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.model.Violation;
import dev.jumpq.harness.faults.ElementAccounting.Scope;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.List;
import java.util.stream.Stream;

/** The first thread is descheduled at each step of a call in turn, while another does much. */
record PauseTrial(
    Property property, Pausing pausing, Scope scope, List<String> scripts, List<Trait> needs)
    implements FaultSearch.Source {
  /** Calls that go round any ring, or fill any capacity, that the harness asks for. */
  private static final int LAP = 9;

  private static final String OFFERS = " offer".repeat(LAP);
  private static final String STARTS = "EMPTY GROWTH ALMOST_FULL ALMOST_FULL_SHIFTED: ";

  static List<PauseTrial> all() {
    return List.of(
        losesNothing(
            "offer", "A producer that is paused at any step of offer", besideTraffic("offer")),
        new PauseTrial(
            new Property(
                "pause.answers",
                "While a producer is paused in offer, other threads may wait for it. They are not told that the queue is full when it has room, nor (unless it is declared relaxed) that it is empty when an offer has returned."),
            Pausing.WHILE_OTHERS_RUN,
            Scope.ALL_THREADS,
            besideTraffic("offer"),
            List.of(Trait.MANY_PRODUCERS)),
        losesNothing(
            "offerBatch",
            "A producer that is paused at any step of offerBatch",
            besideTraffic("offerBatch:4"),
            Trait.OFFER_BATCH),
        losesNothing(
            "poll",
            "The consumer that is paused at any step of poll",
            List.of("EMPTY LINKED FULL FULL_SHIFTED: poll poll |" + OFFERS)),
        losesNothing(
            "put",
            "A producer that is paused at any step of put",
            List.of("FULL FULL_SHIFTED: put | poll poll offer"),
            Trait.PUT,
            Trait.BOUNDED),
        losesNothing(
            "take",
            "The consumer that is paused at any step of take",
            List.of("EMPTY: take | offer", "EMPTY: take |" + OFFERS),
            Trait.TAKE),
        losesNothing(
            "pollBesideConsumer",
            "One of two consumers that is paused at any step of poll",
            List.of("LINKED FULL_SHIFTED: poll poll | poll*" + " offer poll".repeat(LAP)),
            Trait.MANY_CONSUMERS),
        neverWaits(QueueMethod.RELAXED_POLL, Trait.RELAXED_POLL),
        neverWaits(QueueMethod.RELAXED_PEEK, Trait.RELAXED_PEEK),
        neverWaits(QueueMethod.TRY_OFFER, Trait.TRY_OFFER, Trait.MANY_PRODUCERS));
  }

  private static PauseTrial losesNothing(
      String name, String paused, List<String> scripts, Trait... needs) {
    String promise =
        ", for however long, goes on: every call returns, and no element is lost, doubled or reordered.";
    Property property = new Property("pause." + name, paused + promise);
    return new PauseTrial(
        property, Pausing.WHILE_OTHERS_RUN, Scope.AFTERWARDS, scripts, List.of(needs));
  }

  private static PauseTrial neverWaits(QueueMethod call, Trait... needs) {
    String promise = call + " returns while a producer is paused at any step of offer.";
    Property property = new Property("noWait." + call, promise);
    return new PauseTrial(
        property,
        Pausing.UNTIL_OTHERS_RETURN,
        Scope.AFTERWARDS,
        besideOneCall(call),
        List.of(needs));
  }

  /** The other thread fills the queue first, or empties it and then goes round the ring. */
  private static List<String> besideTraffic(String call) {
    return List.of(
        STARTS + call + " |" + OFFERS + " poll* poll poll",
        STARTS + call + " |" + OFFERS + " peek poll* peek poll peek",
        STARTS + call + " | poll* poll" + " offer poll".repeat(LAP));
  }

  /** A consumer's call comes when it has taken all that was there, and meets the offer's slot. */
  private static List<String> besideOneCall(QueueMethod call) {
    boolean relaxed = call == QueueMethod.RELAXED_POLL || call == QueueMethod.RELAXED_PEEK;
    String advance = relaxed ? "relaxedPoll* " : "poll* ";
    return List.of(STARTS + "offer | " + (call.consumes() ? advance : "") + call);
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    Subject subject = session.subject();
    Explorations.paused(session, check, this);
    Boundary.growth(subject)
        .outOfReach()
        .ifPresent(why -> check.note("Growth was not reached: " + why));
    if (scope == Scope.ALL_THREADS) {
      noteWhoWaits(session, check);
    }
    return check;
  }

  @Override
  public Stream<FaultSearch> searches(Subject subject) {
    return FaultScripts.read(scripts, subject)
        .map(
            script ->
                new FaultSearch(
                    subject,
                    property,
                    List.of(property, script),
                    (build, options) ->
                        Explorer.explore(
                            FaultScripts.scenario(script, build, scope),
                            options.withPausing(pausing))));
  }

  /** Waiting is no failure, since few queues are lock-free, but their users need to know of it. */
  private static void noteWhoWaits(Session session, Check.Builder check) {
    Options options =
        Explorations.pausing(session, Pausing.UNTIL_OTHERS_RETURN).withStopAtFirstViolation(true);
    List<String> waiting =
        Stream.of("offer", "poll", "peek", "size", "isEmpty")
            .filter(
                call ->
                    FaultScripts.read(besideOneCall(QueueMethod.named(call)), session.subject())
                        .map(
                            script ->
                                FaultScripts.scenario(script, session.subject(), Scope.AFTERWARDS))
                        .flatMap(each -> Explorer.explore(each, options).violations().stream())
                        .anyMatch(found -> found.kind() == Violation.ViolationType.HANG))
            .toList();
    check.note(
        "Of offer, poll, peek, size and isEmpty, these waited for the paused producer: %s."
            .formatted(waiting.isEmpty() ? "none" : String.join(", ", waiting)));
  }
}
