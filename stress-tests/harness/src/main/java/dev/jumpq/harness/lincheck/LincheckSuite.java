package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Topic;
import java.util.List;
import java.util.stream.Stream;

/** Linearizability of each {@link Topic}, by stress and by model checking. */
public final class LincheckSuite extends Suite {
  public LincheckSuite() {
    super("lincheck", 35);
  }

  /**
   * Stress comes first, while the subject's classes are as it shipped them. The model checker stops
   * the clock, so it gets no timed calls. What every queue has comes last, and so inherits the time
   * of the checks that a subject does not support.
   */
  @Override
  public List<? extends Trial> trials() {
    return Stream.of(
            trials(Engine.STRESS, Topic.timed()),
            trials(Engine.STRESS, List.of(Topic.INTERRUPT)),
            trials(Engine.STRESS, Topic.blocking()),
            trials(Engine.STRESS, Topic.nonBlocking()),
            trials(Engine.MODEL, List.of(Topic.INTERRUPT)),
            trials(Engine.MODEL, Topic.blocking()),
            trials(Engine.MODEL, Topic.nonBlocking()))
        .flatMap(trials -> trials)
        .toList();
  }

  private static Stream<TopicTrial> trials(Engine engine, List<Topic> topics) {
    return topics.stream().map(topic -> new TopicTrial(engine, topic));
  }

  @Override
  public List<String> jvmFlags() {
    return List.of(
        // Lincheck attaches its agent to its own JVM.
        "-Djdk.attach.allowAttachSelf=true",
        "-XX:+EnableDynamicAgentLoading",
        // Each script runs for a moment only, so the optimising compiler costs more than it gains.
        "-XX:TieredStopAtLevel=1",
        // JDK 17 would otherwise generate a reflection stub in the middle of an interleaving.
        "-Dsun.reflect.noInflation=true",
        // Later JDKs reflect through method handles, under which Lincheck never switches threads.
        "-Djdk.reflect.useNativeAccessorOnly=true");
  }
}
