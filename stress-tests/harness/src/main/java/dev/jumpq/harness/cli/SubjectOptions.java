package dev.jumpq.harness.cli;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a SUBJECT. */
public final class SubjectOptions {
  static final String RELAXED =
      "Declares that poll, peek, size and isEmpty may miss an offer in flight.";

  @Option(
      names = "--classpath",
      paramLabel = "CP",
      description = "Jars and class folders that hold the queue and all that it needs.")
  private @Nullable String classpath;

  @Option(
      names = "--queue",
      paramLabel = "EXPR",
      description =
          "A Java expression that makes the queue, with {chunk} and {capacity} for its sizes"
              + " (default: jumpq's own queue in all its shapes).")
  private @Nullable String queue;

  @Option(
      names = "--capacity",
      paramLabel = "N",
      description = "The queue's bound, where EXPR has no {capacity}.")
  private @Nullable Integer capacity;

  @Option(
      names = "--producers",
      paramLabel = "N",
      description = "1 declares a single-producer queue.")
  private @Nullable Integer producers;

  @Option(
      names = "--consumers",
      paramLabel = "N",
      description = "Above 1, declares that several threads may consume at once.")
  private @Nullable Integer consumers;

  @Option(names = "--relaxed", description = RELAXED)
  private boolean relaxed;

  @Option(
      names = "--shape",
      paramLabel = "NAME",
      split = ",",
      description = "Only these shapes of jumpq's own queue, such as bounded.")
  private List<String> shapes = List.of();

  public List<SubjectSpec> subjects() {
    return queue == null ? ownShapes() : List.of(stated(queue));
  }

  /** What a verdict on these subjects takes for granted. jumpq's own shapes state their promise. */
  public List<String> assumptions() {
    return queue != null && (consumers == null || consumers == 1)
        ? List.of("One consumer was assumed; --consumers 2 checks several.")
        : List.of();
  }

  private List<SubjectSpec> ownShapes() {
    if (classpath != null
        || capacity != null
        || producers != null
        || consumers != null
        || relaxed) {
      throw new BadInputException(
          "--classpath, --capacity, --producers, --consumers and --relaxed need --queue");
    }
    return shapes.isEmpty()
        ? OwnQueue.shapes()
        : shapes.stream().distinct().map(OwnQueue::shape).toList();
  }

  private SubjectSpec stated(String expression) {
    if (!shapes.isEmpty()) {
      throw new BadInputException("--shape chooses among jumpq's own queues; drop it or --queue");
    }
    if (capacity != null && expression.contains("{capacity}")) {
      throw new BadInputException("--capacity is for a --queue without {capacity}; drop one");
    }
    List<String> entries =
        classpath == null ? OwnQueue.classpath() : Classpaths.parse("--classpath", classpath);
    return declared(SubjectSpec.of(SubjectSpec.nameOf(expression), entries, expression));
  }

  private SubjectSpec declared(SubjectSpec subject) {
    requirePositive("--capacity", capacity);
    requirePositive("--producers", producers);
    requirePositive("--consumers", consumers);
    return subject.declared(capacity, producers, consumers, relaxed);
  }

  /** A native port, with what these options declare of it. */
  SubjectSpec port(List<String> files, Path folder, boolean unbounded) {
    if (queue != null || classpath != null || !shapes.isEmpty()) {
      throw new BadInputException("--native takes the place of --queue, --classpath and --shape");
    }
    if (consumers != null && consumers != 1) {
      throw new BadInputException("--native checks one consumer; drop --consumers");
    }
    if (capacity != null && unbounded) {
      throw new BadInputException("--capacity and --unbounded contradict each other; drop one");
    }
    return declared(SubjectSpec.port(files, folder, capacity, unbounded));
  }

  static void requirePositive(String option, @Nullable Number value) {
    if (value != null && value.longValue() < 1) {
      throw new BadInputException(option + " must be at least 1, not " + value);
    }
  }
}
