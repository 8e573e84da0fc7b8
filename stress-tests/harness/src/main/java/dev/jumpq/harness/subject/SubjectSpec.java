package dev.jumpq.harness.subject;

import dev.jumpq.reports.model.SubjectInfo;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A subject as the user stated it: plain data that can go to a child JVM.
 *
 * @param name its name in results
 * @param classpath absolute paths of jars and class folders
 * @param expression the text after {@code --queue}
 * @param capacity the bound stated with {@code --capacity}, if any
 * @param singleProducer only one thread at a time may offer
 * @param relaxed {@code poll} and {@code peek} may return null while an offer is in flight
 * @param consumers how many threads may remove at once
 * @param portFiles the files after {@code --native}, or none for a queue on the JVM. A port's class
 *     path is the folder of its build
 */
@Value.Builder
public record SubjectSpec(
    String name,
    List<String> classpath,
    String expression,
    @Nullable Integer capacity,
    boolean singleProducer,
    boolean relaxed,
    Consumers consumers,
    List<String> portFiles)
    implements WithSubjectSpec {
  private static final String UNBOUNDED_PORT = "port_create({chunk}, 0)";

  /** What a queue promises if several threads remove at once. */
  public enum Consumers {
    /** Nothing. */
    ONE,
    /** It may lose or double elements, but each call returns or says what is wrong. */
    ONE_GUARDED,
    /** It works. */
    MANY
  }

  /** A native port, named after its first file. */
  public static SubjectSpec port(
      List<String> files, Path folder, @Nullable Integer capacity, boolean unbounded) {
    String bounded = "port_create({chunk}, " + (capacity == null ? "{capacity}" : capacity) + ")";
    String name = new File(files.get(0)).getName();
    return of(name, List.of(folder.toString()), unbounded ? UNBOUNDED_PORT : bounded)
        .withPortFiles(files);
  }

  /** Whether it is a port that is declared {@code --unbounded}. */
  public boolean unboundedPort() {
    return expression.equals(UNBOUNDED_PORT);
  }

  /** A strict multi-producer subject. */
  public static SubjectSpec of(String name, List<String> classpath, String expression) {
    return new SubjectSpec(
        name, classpath, expression, null, false, false, Consumers.ONE, List.of());
  }

  /** With what the options of these names declare. One that was not given is null. */
  public SubjectSpec declared(
      @Nullable Integer capacity,
      @Nullable Integer producers,
      @Nullable Integer consumers,
      boolean relaxed) {
    return withCapacity(capacity)
        .withSingleProducer(producers != null && producers == 1)
        .withConsumers(consumers != null && consumers > 1 ? Consumers.MANY : Consumers.ONE)
        .withRelaxed(relaxed);
  }

  /**
   * The expression's target without its package, such as {@code MpscQueue.fixed}.
   *
   * @throws dev.jumpq.harness.BadInputException if the expression is malformed
   */
  public static String nameOf(String expression) {
    return String.join(".", QueueExpression.parse(expression).target())
        .replaceFirst("^(\\p{Ll}[^.]*\\.)+", "");
  }

  public SubjectInfo info() {
    return new SubjectInfo(name, expression, portFiles.isEmpty() ? classpath : portFiles);
  }

  /** The command-line arguments that select this subject again. */
  public List<String> arguments() {
    if (OwnQueue.shapes().contains(this)) {
      return List.of("--shape", name);
    }
    List<String> arguments = new ArrayList<>();
    if (portFiles.isEmpty()) {
      if (!classpath.isEmpty() && !classpath.equals(OwnQueue.classpath())) {
        arguments.addAll(List.of("--classpath", String.join(File.pathSeparator, classpath)));
      }
      arguments.addAll(List.of("--queue", expression));
    } else {
      arguments.add("--native");
      arguments.addAll(portFiles);
    }
    if (unboundedPort()) {
      arguments.add("--unbounded");
    }
    if (capacity != null) {
      arguments.addAll(List.of("--capacity", capacity.toString()));
    }
    if (singleProducer) {
      arguments.addAll(List.of("--producers", "1"));
    }
    if (consumers == Consumers.MANY) {
      arguments.addAll(List.of("--consumers", "2"));
    }
    if (relaxed) {
      arguments.add("--relaxed");
    }
    return arguments;
  }
}
