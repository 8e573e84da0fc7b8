package dev.jumpq.harness.subject;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A subject as system properties, for JVMs that jcstress starts. Each is named after an option. */
public final class SubjectProperties {
  /** A shape of jumpq's own queue, or what {@code --queue} takes. */
  public static final String SUBJECT = "jumpq.subject";

  private static final String CLASSPATH = "jumpq.classpath";
  private static final String CAPACITY = "jumpq.capacity";
  private static final String PRODUCERS = "jumpq.producers";
  private static final String CONSUMERS = "jumpq.consumers";
  private static final String RELAXED = "jumpq.relaxed";

  private SubjectProperties() {}

  /** The JVM flags that choose this subject. */
  public static List<String> flags(SubjectSpec spec) {
    Map<String, Object> values = new LinkedHashMap<>();
    if (OwnQueue.shapes().contains(spec)) {
      values.put(SUBJECT, spec.name());
    } else {
      values.put(SUBJECT, spec.expression());
      values.put(CLASSPATH, String.join(File.pathSeparator, spec.classpath()));
      if (spec.capacity() != null) {
        values.put(CAPACITY, spec.capacity());
      }
      values.put(PRODUCERS, spec.singleProducer() ? 1 : 2);
      values.put(CONSUMERS, spec.consumers() == Consumers.MANY ? 2 : 1);
      values.put(RELAXED, spec.relaxed());
    }
    return values.entrySet().stream().map(e -> "-D" + e.getKey() + "=" + e.getValue()).toList();
  }

  /**
   * The subject that the properties choose.
   *
   * @throws BadInputException if they choose none, or one of them is malformed
   */
  static SubjectSpec read(Properties properties) {
    String subject = properties.getProperty(SUBJECT);
    String classpath = properties.getProperty(CLASSPATH);
    if (subject == null) {
      throw new BadInputException(
          "no subject: set -D" + SUBJECT + " to a shape such as bounded, or to a constructor call");
    } else if (!subject.contains("(") && classpath == null) {
      return OwnQueue.shape(subject);
    }
    List<String> entries =
        classpath == null ? OwnQueue.classpath() : Classpaths.parse(CLASSPATH, classpath);
    return SubjectSpec.of(SubjectSpec.nameOf(subject), entries, subject)
        .declared(
            count(properties, CAPACITY),
            count(properties, PRODUCERS),
            count(properties, CONSUMERS),
            Boolean.parseBoolean(properties.getProperty(RELAXED)));
  }

  private static @Nullable Integer count(Properties properties, String name) {
    String text = properties.getProperty(name);
    if (text == null) {
      return null;
    } else if (!text.matches("[1-9]\\d{0,9}") || Long.parseLong(text) > Integer.MAX_VALUE) {
      throw new BadInputException(name + " must be an int of at least 1, not '" + text + "'");
    }
    return Integer.valueOf(text);
  }
}
