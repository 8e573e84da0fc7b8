package dev.jumpq.harness.faults;

import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;
import java.util.stream.Stream;

/** After a fault inside one of its operations, the queue goes on working and has lost nothing. */
public final class FaultsSuite extends Suite {
  public FaultsSuite() {
    super("faults", 48);
  }

  @Override
  public List<String> jvmFlags() {
    return ChildJvm.SEARCH_FLAGS;
  }

  /** Searches that can use any amount of time come last, and share what the others leave. */
  @Override
  public List<? extends Trial> trials() {
    return Stream.of(
            CallbackClauses.trials(),
            PauseTrial.all(),
            YieldTrial.all(),
            List.of(new SecondConsumerTrial()),
            Injections.all())
        .<Trial>flatMap(List::stream)
        .toList();
  }
}
