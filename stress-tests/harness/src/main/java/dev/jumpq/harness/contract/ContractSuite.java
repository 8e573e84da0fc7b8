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

  /** The walks that call only offer, poll, peek, size, isEmpty and close. */
  public static List<ClauseTrial> basicWalks() {
    return Stream.concat(
            Stream.of(
                new ClauseTrial(QueueClauses.POLL, Depth.THOROUGH),
                new ClauseTrial(QueueClauses.OFFER, Depth.THOROUGH),
                new ClauseTrial(QueueClauses.EXTREME_SIZES, Depth.EXTREME_SIZES)),
            Stream.concat(QueueClauses.LOOKS.stream(), Stream.of(ExtraClauses.CLOSE))
                .map(clause -> new ClauseTrial(clause, Depth.USUAL)))
        .toList();
  }

  @Override
  public List<? extends Trial> trials() {
    return Stream.<Stream<? extends Trial>>of(
            basicWalks().stream(),
            Stream.of(
                    QueueClauses.others(),
                    CollectionClauses.all(),
                    ExtraClauses.others(),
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
