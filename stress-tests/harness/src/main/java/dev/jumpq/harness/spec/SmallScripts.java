package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.Subject;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A topic's scripts, cut down to sizes that a weak-memory search can finish. */
public final class SmallScripts {
  /** Each further call multiplies the number of executions by ten or more. */
  private static final int FEWEST_CALLS = 4;

  private static final int MOST_CALLS = 8;
  private static final int DRAWS_OF_A_SIZE = 1_000;

  private SmallScripts() {}

  /** Its fixed scripts, and then generated ones of the fewest calls; the same for the same seed. */
  public static Stream<Script> of(Topic topic, Subject subject, long seed) {
    return Stream.concat(
        new Scripts(topic, subject).fixed().stream(),
        generated(fewestCalls(topic), topic, subject, seed));
  }

  /** For deep runs: a stream for each further number of calls. */
  public static List<Stream<Script>> larger(Topic topic, Subject subject, long seed) {
    return IntStream.rangeClosed(fewestCalls(topic) + 1, MOST_CALLS)
        .mapToObj(calls -> generated(calls, topic, subject, seed + calls))
        .toList();
  }

  /** Every other method builds on offer and poll, so they get one call more. */
  private static int fewestCalls(Topic topic) {
    return topic.equals(Topic.OFFER_POLL) ? FEWEST_CALLS + 1 : FEWEST_CALLS;
  }

  private static Stream<Script> generated(int calls, Topic topic, Subject subject, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Scripts(topic, subject)
        .generated(seed)
        .limit(DRAWS_OF_A_SIZE)
        .map(script -> cutDown(script, calls, topic, subject, random))
        .distinct();
  }

  private static Script cutDown(
      Script script, int mostCalls, Topic topic, Subject subject, SplittableRandom random) {
    long calls = script.operations().count();
    List<Script> shorter =
        script.simplifications().stream()
            .filter(simpler -> calls > mostCalls && simpler.operations().count() < calls)
            .filter(simpler -> simpler.threads().stream().filter(t -> !t.isEmpty()).count() > 1)
            .filter(simpler -> topic.isTestedBy(simpler) && simpler.alwaysEnds(subject))
            .toList();
    return shorter.isEmpty()
        ? script
        : cutDown(shorter.get(random.nextInt(shorter.size())), mostCalls, topic, subject, random);
  }
}
