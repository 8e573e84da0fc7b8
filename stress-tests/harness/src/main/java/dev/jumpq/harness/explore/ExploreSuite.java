package dev.jumpq.harness.explore;

import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Topic;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The litmus tests and small generated scenarios, under every behaviour of the memory model. */
public final class ExploreSuite extends Suite {
  /** Most searches end at once, so one that does not may take this part of all the time left. */
  static final double LARGEST_PART = 0.03;

  private static final double USABLE_PART = 0.8;
  private static final Duration LEAST_TIME = Duration.ofMillis(100);

  public ExploreSuite() {
    super(LitmusTest.MODEL_SUITE, 300);
  }

  @Override
  public List<String> jvmFlags() {
    return ChildJvm.SEARCH_FLAGS;
  }

  /**
   * Small tests first: they warm the JVM up and leave their time to the large ones. A search that
   * does not end then takes time from few others.
   */
  @Override
  public List<? extends Trial> trials() {
    Stream<Trial> litmus =
        LitmusTest.all().stream()
            .sorted(Comparator.comparingInt(LitmusTest::actors))
            .map(ExploredLitmusTrial::new);
    Stream<Trial> linearizability =
        Stream.of(Topic.nonBlocking(), Topic.listed(), Topic.blocking(), Topic.timed())
            .flatMap(List::stream)
            .<Trial>map(LinearizabilityTrial::new)
            .sorted(Comparator.comparingDouble(Trial::weight));
    return Stream.concat(litmus, linearizability).toList();
  }

  public static List<Topic> topics() {
    return Stream.of(Topic.timed(), Topic.blocking(), Topic.listed(), Topic.nonBlocking())
        .flatMap(List::stream)
        .toList();
  }

  public static Property propertyOf(Topic topic) {
    return new Property(
        "linearizable." + topic.name(),
        "Under weak memory, with happens-before as the order: " + topic.description());
  }

  /** The options for a trial's one search. */
  public static Options options(Session session) {
    return options(session, allowance(session));
  }

  static Options options(Session session, Duration time) {
    Options options =
        Options.defaults()
            .withSeed(session.seed())
            .withBudget(time)
            .withSearchesStrongerModels(true);
    return Frame.isJdks(session.subject().type()) ? options.withTrustsJdk(false) : options;
  }

  /** The time for a trial's searches, which leaves it some to report before the suite ends. */
  static Duration allowance(Session session) {
    Deadline suiteEnd = session.suiteDeadline();
    Duration wanted =
        Collections.max(List.of(session.deadline().left(), suiteEnd.share(LARGEST_PART, 1)));
    return Collections.max(
        List.of(Collections.min(List.of(wanted, suiteEnd.share(USABLE_PART, 1))), LEAST_TIME));
  }
}
