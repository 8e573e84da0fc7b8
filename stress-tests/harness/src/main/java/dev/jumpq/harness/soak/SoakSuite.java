package dev.jumpq.harness.soak;

import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;
import java.util.stream.Stream;

/** More real threads than CPUs, through growth, wrap-around and full. */
public final class SoakSuite extends Suite {
  static final SoakTrial CLOSE = new CallMixTrial(CallMix.CLOSE, 1, List.of(Breach.AFTER_CLOSE));
  static final SoakTrial HISTORY = new HistoryTrial(4);
  static final SoakTrial TRAFFIC =
      new CallMixTrial(
          CallMix.TRAFFIC,
          4,
          Stream.concat(Breach.DELIVERY.stream(), Stream.of(Breach.SIZE_RANGE)).toList());

  public SoakSuite() {
    super("soak", 20);
  }

  /** Optional methods come first, so that a subject without them has their time for the rest. */
  @Override
  public List<? extends Trial> trials() {
    return List.of(
        new ExecutorTrial(),
        new CallMixTrial(CallMix.CONSUMERS, 2, List.of()),
        CLOSE,
        new CallMixTrial(CallMix.INTERRUPT, 1, List.of()),
        new CallMixTrial(CallMix.BLOCKING, 2, List.of()),
        new CallMixTrial(CallMix.TIMED, 3, List.of()),
        new CallMixTrial(CallMix.BATCH, 2, List.of()),
        new CallMixTrial(
            CallMix.ITERATOR,
            3,
            List.of(Breach.SHOWN_FOREIGN, Breach.SHOWN_ORDER, Breach.NOT_SHOWN)),
        new GarbageTrial(),
        HISTORY,
        TRAFFIC);
  }

  /** An exception without a stack could not be traced to the queue. */
  @Override
  public List<String> jvmFlags() {
    return List.of("-XX:-OmitStackTraceInFastThrow");
  }
}
