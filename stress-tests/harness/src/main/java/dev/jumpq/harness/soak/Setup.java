package dev.jumpq.harness.soak;

import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.Queue;
import java.util.SplittableRandom;

/**
 * The sizes of one round.
 *
 * @param capacity what the queue holds, or {@link Subject#UNBOUNDED}
 * @param window how far a producer runs ahead of the consumer before it waits
 * @param quota how many elements a producer adds before it stops; a batch may go past it
 */
public record Setup(
    int chunk,
    int askedCapacity,
    int capacity,
    int producers,
    int observers,
    int window,
    int quota,
    Pace.Rhythm rhythm) {
  static final int CPUS = Runtime.getRuntime().availableProcessors();

  /** Short rounds meet many young queues, which still grow. Long ones wrap around and fill up. */
  public static Setup random(Subject subject, SplittableRandom random) {
    int chunk = 2 << Math.min(random.nextInt(6), random.nextInt(6));
    int asked = chunk << random.nextInt(1, 6);
    int capacity = subject.capacity(asked);
    int producers =
        subject.has(Trait.MANY_PRODUCERS) ? pick(random, 1, 2, 2, 3, CPUS + 1, 2 * CPUS + 2) : 1;
    int pastFull = capacity == Subject.UNBOUNDED ? 4096 : Math.min(capacity, 1 << 20) + 1;
    int observers = Math.max(CPUS - producers, pick(random, 1, 2, CPUS + 1));
    int window = pick(random, 1, 2, 3, 2 * chunk, pastFull, pastFull);
    int quota = pick(random, 16, 2 * asked, 2048, 1 << 20);
    return new Setup(
        chunk,
        asked,
        capacity,
        producers,
        observers,
        window,
        quota,
        new Pace.Rhythm(
            random.nextBoolean(),
            pick(random, 2, 32, 1024),
            pick(random, 1, 4, 256),
            random.nextBoolean()));
  }

  private static int pick(SplittableRandom random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The most elements that the round can add. */
  long mostElements() {
    return producers * ((long) quota + Pace.LARGEST_BATCH);
  }

  Queue<Object> newQueue(Subject subject) {
    return subject.create(chunk, askedCapacity);
  }

  String describe(Subject subject) {
    return subject.describe(chunk, askedCapacity)
        + " and "
        + (producers == 1 ? "1 producer" : producers + " producers");
  }
}
