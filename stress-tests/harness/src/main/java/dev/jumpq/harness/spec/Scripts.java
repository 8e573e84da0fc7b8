package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The scripts of a {@link Topic}, fitted to one subject. Each ends on a correct queue.
 *
 * <p>A fixed script reads {@code "GROWTH: poll drain:2 | offer | offer"}: a {@link Boundary}, then
 * the calls of the consumer and of each other thread. The number after a method is its {@link
 * Operation#amount}; for {@code offerIfSizeBelow} it counts from the size at the start.
 */
public final class Scripts {
  private static final int MOST_CALLS_OF_A_THREAD = 3;
  private static final int ATTEMPTS = 10_000;

  private final Topic topic;
  private final Subject subject;

  /** What the next offers will run into. */
  private enum Boundary {
    /** The first fills the first chunk, and the second links another. */
    EMPTY,
    /** The first links a chunk. */
    GROWTH,
    /** The first takes the ring's last slot, and the second reuses its first. */
    WRAP,
    ALMOST_FULL,
    FULL
  }

  public Scripts(Topic topic, Subject subject) {
    this.topic = topic;
    this.subject = subject;
  }

  /** Whether the subject has a bound that no script reaches. */
  public boolean leavesUnfilled() {
    int capacity = subject.capacity(4);
    return capacity > Subject.LARGEST_REPEATED_FILL && capacity != Subject.UNBOUNDED;
  }

  public List<Script> fixed() {
    return topic.fixed().stream()
        .map(this::read)
        .filter(script -> script.alwaysEnds(subject))
        .toList();
  }

  /** The same for the same seed, and without end if there is any. */
  public Stream<Script> generated(long seed) {
    SplittableRandom random = new SplittableRandom(seed + topic.name().hashCode());
    return Stream.generate(
            () ->
                Stream.generate(() -> draw(random))
                    .limit(ATTEMPTS)
                    .filter(script -> isOnTopic(script) && script.alwaysEnds(subject))
                    .findFirst())
        .takeWhile(found -> found.isPresent())
        .map(found -> found.orElseThrow());
  }

  /** A script in the notation of the fixed ones. */
  public Script read(String text) {
    String[] parts = text.split(": ", 2);
    return script(
        start(Boundary.valueOf(parts[0])),
        Arrays.stream(parts[1].split(" \\| ")).map(Scripts::words).toList());
  }

  private Start start(Boundary boundary) {
    return switch (boundary) {
      case EMPTY -> new Start(2, 4, 0, 0);
      case GROWTH -> new Start(2, 4, 0, 1);
      case WRAP -> new Start(4, 8, Integer.highestOneBit(2 * extent(8) - 1) - 1, 0);
      case ALMOST_FULL -> new Start(2, 4, 0, extent(4) - 1);
      case FULL -> new Start(2, 4, 1, extent(4));
    };
  }

  /** The capacity that the subject has when asked for {@code requested}, if it can be filled. */
  private int extent(int requested) {
    int capacity = subject.capacity(requested);
    return capacity <= Subject.LARGEST_REPEATED_FILL ? capacity : requested;
  }

  private Script draw(SplittableRandom random) {
    List<String> vocabulary = words(topic.own() + " " + topic.others());
    List<List<String>> threads = new ArrayList<>();
    threads.add(drawCalls(vocabulary, kind -> !kind.offers() || random.nextInt(4) == 0, random));
    for (int producers = random.nextInt(5) == 0 ? 3 : 2; producers > 0; producers--) {
      threads.add(drawCalls(vocabulary, kind -> !kind.consumes(), random));
    }
    return script(drawStart(random), threads);
  }

  private static List<String> drawCalls(
      List<String> vocabulary, Predicate<QueueMethod> allowed, SplittableRandom random) {
    return Stream.generate(() -> vocabulary.get(random.nextInt(vocabulary.size())))
        .filter(word -> allowed.test(kind(word)))
        .limit(1 + random.nextInt(MOST_CALLS_OF_A_THREAD))
        .toList();
  }

  private Start drawStart(SplittableRandom random) {
    int chunk = 2 << random.nextInt(2);
    int capacity = chunk << (1 + random.nextInt(2));
    int extent = extent(capacity);
    // A chunk size that the expression fixes is unknown, but likely a small power of two.
    int chunkEnd = subject.takesChunk() ? chunk : 2 << random.nextInt(6);
    int passed = random.nextBoolean() ? random.nextInt(2 * extent) : chunkEnd - random.nextInt(3);
    int[] boundaries = {0, chunkEnd, extent};
    int held = Math.abs(boundaries[random.nextInt(boundaries.length)] - random.nextInt(3));
    return new Start(chunk, capacity, passed, Math.min(held, subject.capacity(capacity)));
  }

  private boolean isOnTopic(Script script) {
    long producers =
        script.threads().stream()
            .skip(1)
            .filter(calls -> calls.stream().anyMatch(call -> call.kind().offers()))
            .count();
    return producers >= (subject.spec().singleProducer() ? 1 : 2) && topic.isTestedBy(script);
  }

  /** Numbers the elements. A single-producer subject's offers all move to the second thread. */
  private Script script(Start start, List<List<String>> words) {
    List<List<Operation>> threads = new ArrayList<>();
    words.forEach(unused -> threads.add(new ArrayList<>()));
    int element = 1;
    for (int thread = 0; thread < words.size(); thread++) {
      for (String word : words.get(thread)) {
        QueueMethod kind = kind(word);
        int amount = amount(word) + (kind == QueueMethod.OFFER_IF_SIZE_BELOW ? start.held() : 0);
        Operation operation = new Operation(kind, kind.offers() ? element : 0, amount);
        element += operation.offered().size();
        threads.get(kind.offers() && subject.spec().singleProducer() ? 1 : thread).add(operation);
      }
    }
    threads.subList(1, threads.size()).removeIf(List::isEmpty);
    return new Script(start, threads);
  }

  static List<QueueMethod> methodsIn(String text) {
    return words(text).stream().map(Scripts::kind).toList();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static QueueMethod kind(String word) {
    return QueueMethod.named(word.replaceFirst(":.*", ""));
  }

  private static int amount(String word) {
    return word.contains(":") ? Integer.parseInt(word.replaceFirst(".*:", "")) : 0;
  }
}
