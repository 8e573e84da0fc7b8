package dev.jumpq.harness.explore;

import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.Scripts;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Subject;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A topic's scripts, cut down to sizes that a weak-memory search can finish. */
public final class SmallScripts {
  /** Each further call multiplies the number of executions by ten or more. */
  private static final int MOST_CALLS = 4;

  private SmallScripts() {}

  /** Its fixed scripts, and then generated ones without end; the same for the same seed. */
  public static Stream<Script> of(Topic topic, Subject subject, long seed) {
    Scripts scripts = new Scripts(topic, subject);
    SplittableRandom random = new SplittableRandom(seed);
    return Stream.concat(
        scripts.fixed().stream(),
        scripts.generated(seed).map(script -> cutDown(script, topic, subject, random)));
  }

  private static Script cutDown(
      Script script, Topic topic, Subject subject, SplittableRandom random) {
    long calls = script.operations().count();
    List<Script> shorter =
        script.simplifications().stream()
            .filter(simpler -> calls > MOST_CALLS && simpler.operations().count() < calls)
            .filter(simpler -> simpler.threads().stream().filter(t -> !t.isEmpty()).count() > 1)
            .filter(simpler -> staysOnTopic(simpler, topic) && simpler.alwaysEnds(subject))
            .toList();
    return shorter.isEmpty()
        ? script
        : cutDown(shorter.get(random.nextInt(shorter.size())), topic, subject, random);
  }

  private static boolean staysOnTopic(Script script, Topic topic) {
    List<String> own = List.of(topic.own().split("[ :]"));
    return script.operations().anyMatch(call -> own.contains(call.kind().toString()));
  }
}
