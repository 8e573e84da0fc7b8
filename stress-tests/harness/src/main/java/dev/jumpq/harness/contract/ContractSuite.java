package dev.jumpq.harness.contract;

import dev.jumpq.harness.lockstep.ClauseTrial;
import dev.jumpq.harness.lockstep.ClauseTrial.Depth;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;
import java.util.stream.Stream;

/** Every method on one thread, across wrap-around, growth and full. */
public final class ContractSuite extends Suite {
  public ContractSuite() {
    super("contract", 20);
  }

  @Override
  public List<? extends Trial> trials() {
    return Stream.<Stream<? extends Trial>>of(
            Stream.of(
                new ClauseTrial(QueueClauses.POLL, Depth.THOROUGH),
                new ClauseTrial(QueueClauses.OFFER, Depth.THOROUGH),
                new ClauseTrial(QueueClauses.EXTREME_SIZES, Depth.EXTREME_SIZES)),
            Stream.of(
                    QueueClauses.others(),
                    CollectionClauses.all(),
                    ExtraClauses.all(),
                    BlockingClauses.all())
                .flatMap(List::stream)
                .map(clause -> new ClauseTrial(clause, Depth.USUAL)),
            RetentionTrial.all().stream(),
            Stream.of(new WithoutUnsafeTrial(), new LongRunTrial()))
        .<Trial>flatMap(trials -> trials)
        .toList();
  }

  /** A ring of an extreme capacity is then refused at once, on any machine. */
  @Override
  public List<String> jvmFlags() {
    return Stream.concat(Stream.of("-Xmx1g"), ObjectGraph.JVM_FLAGS.stream()).toList();
  }
}
