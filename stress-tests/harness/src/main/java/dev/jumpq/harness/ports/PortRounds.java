package dev.jumpq.harness.ports;

import dev.jumpq.harness.history.CallType;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.soak.Recorder;
import dev.jumpq.harness.soak.ReplayedTrial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays the soak's rounds on a port. */
final class PortRounds {
  private static final String CONSUMER = "consumer";
  private static final int MOST_ELEMENTS = 4096;
  private static final int MOST_PRODUCERS = 16;
  private static final int MOST_OBSERVERS = 2;

  /** After that many refusals or nulls in a row, of which most follow a nap, a thread stops. */
  private static final int PATIENCE = 300;

  /** About as many turns of the driver's spin as one element takes to pass. */
  private static final int TURNS_PER_ELEMENT = 100;

  private final Port port;
  private final ReplayedTrial.Plan plan;
  private final SplittableRandom random;
  private final int producers;

  /** Each producer has this many ids in a row, from 1 on. */
  private final int quota;

  /** One call in so many is followed by a pause, so that the queue fills and empties. */
  private final int callsPerPause;

  PortRounds(Port port, ReplayedTrial.Plan plan) {
    this.port = port;
    this.plan = plan;
    producers = Math.min(plan.setup().producers(), MOST_PRODUCERS);
    quota = Math.min(plan.setup().quota(), MOST_ELEMENTS / producers);
    random = new SplittableRandom(plan.seed());
    callsPerPause = 1 << random.nextInt(2, 12);
  }

  PortJob job() {
    int elements = producers * quota;
    List<PortJob.Lane> lanes = new ArrayList<>();
    lanes.add(
        new PortJob.Lane(
            "before", List.of(port.creation(plan.setup().chunk(), plan.setup().askedCapacity()))));
    for (int producer = 0; producer < producers; producer++) {
      int first = 1 + producer * quota;
      lanes.add(
          lane(
              "producer " + producer,
              quota,
              index ->
                  List.of(
                      new PortCall(
                          PortFunction.OFFER,
                          first + index,
                          random.nextInt(4) == 0 ? 0 : PATIENCE))));
    }
    List<PortCall> counts = supported(PortFunction.SIZE, PortFunction.IS_EMPTY);
    List<PortCall> looks = supported(PortFunction.PEEK, PortFunction.SIZE, PortFunction.IS_EMPTY);
    looks.addAll(Collections.nCopies(2, PortCall.of(PortFunction.POLL)));
    lanes.add(
        lane(
            CONSUMER,
            elements,
            index -> List.of(pick(looks), new PortCall(PortFunction.POLL, 0, PATIENCE))));
    for (int observer = 0;
        !counts.isEmpty() && observer < Math.min(plan.setup().observers(), MOST_OBSERVERS);
        observer++) {
      lanes.add(lane("observer " + observer, elements, index -> List.of(pick(counts))));
    }
    if (plan.closes()) {
      lanes.add(
          new PortJob.Lane("closer", List.of(pause(elements), PortCall.of(PortFunction.CLOSE))));
    }
    lanes.add(new PortJob.Lane(CONSUMER, PortCall.emptyAndDestroy(elements + 1)));
    return new PortJob(lanes, 1, plan.timed(), 1 << random.nextInt(4, 12), random.nextInt());
  }

  private PortJob.Lane lane(String name, int steps, IntFunction<List<PortCall>> step) {
    List<PortCall> calls = new ArrayList<>();
    for (int index = 0; index < steps; index++) {
      calls.addAll(step.apply(index));
      if (random.nextInt(callsPerPause) == 0) {
        calls.add(pause(callsPerPause));
      }
    }
    return new PortJob.Lane(name, calls);
  }

  private PortCall pause(int mostElements) {
    return new PortCall(PortFunction.PAUSE, random.nextInt(mostElements * TURNS_PER_ELEMENT), 0);
  }

  private List<PortCall> supported(PortFunction... functions) {
    return Stream.of(functions)
        .filter(port::has)
        .map(PortCall::of)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private PortCall pick(List<PortCall> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static ReplayedTrial.Played play(Session session, ReplayedTrial.Plan plan)
      throws InterruptedException {
    Port port = Port.of(session.subject());
    PortRounds round = new PortRounds(port, plan);
    JobEnding ending = port.driver.run(round.job(), session.deadline(), session::progress);
    if (!ending.finished()) {
      return new ReplayedTrial.Aborted(
          ending.isFault(), ending.stop() == JobEnding.Stop.STALLED, ending::explain);
    }
    Answers answers = ending.answers();
    List<Recorder.Call> calls = new ArrayList<>();
    for (int lane = 0; lane < answers.job.lanes().size(); lane++) {
      String thread = answers.job.lanes().get(lane).name();
      for (Answers.Place place : answers.returned(lane, 0).toList()) {
        PortCall call = answers.call(place);
        CallType type = typeOf(call.function(), answers.value(place));
        if (type != null) {
          long value =
              switch (call.function()) {
                case OFFER -> round.valueOf(call.argument());
                case POLL, PEEK -> round.valueOf(answers.value(place));
                default -> answers.value(place);
              };
          calls.add(
              new Recorder.Call(thread, type, value, answers.start(place), answers.end(place)));
        }
      }
    }
    return new ReplayedTrial.Completed(calls);
  }

  private long valueOf(int id) {
    return id > 0 ? Recorder.valueOf((id - 1) / quota, (id - 1) % quota) : Recorder.FOREIGN;
  }

  private static @Nullable CallType typeOf(PortFunction function, int answer) {
    return switch (function) {
      case OFFER -> answer != 0 ? CallType.OFFER : CallType.OFFER_FULL;
      case POLL -> answer == Answers.NO_ELEMENT ? CallType.POLL_NULL : CallType.POLL;
      case PEEK -> answer == Answers.NO_ELEMENT ? CallType.PEEK_NULL : CallType.PEEK;
      case SIZE -> CallType.SIZE;
      case IS_EMPTY -> answer != 0 ? CallType.EMPTY : CallType.NOT_EMPTY;
      case CLOSE -> CallType.CLOSE;
      default -> null;
    };
  }
}
