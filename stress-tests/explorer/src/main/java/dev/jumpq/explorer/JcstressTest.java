package dev.jumpq.explorer;

import dev.jumpq.explorer.model.Expectation;
import dev.jumpq.explorer.model.OutcomeCount;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a jcstress test class declares. Annotations are matched by name, so the class may come from
 * any loader that can see jcstress.
 */
public final class JcstressTest {
  static final String ANNOTATIONS = "org.openjdk.jcstress.annotations.";

  private final Class<?> type;
  private final boolean termination;
  private final List<OutcomeCount> declared = new ArrayList<>();
  private OutcomeCount otherwise =
      new OutcomeCount("", Expectation.FORBIDDEN, "Matches no declared outcome.", 0);

  /**
   * Reads a test class without initialising it.
   *
   * @throws IllegalArgumentException if it is no jcstress test
   */
  public JcstressTest(Class<?> type) {
    this.type = type;
    Annotation test = annotation(type, "JCStressTest");
    if (test == null) {
      throw new IllegalArgumentException(type.getName() + " has no @JCStressTest");
    }
    termination = attribute(test, "value").toString().equals("Termination");
    Annotation meta = annotation(type, "JCStressMeta");
    if (meta != null && Arrays.asList(type.getDeclaredAnnotations()).contains(meta)) {
      declare((Class<?>) attribute(meta, "value"));
    }
    declare(type);
  }

  /** The name that jcstress reports: nested classes are joined by dots. */
  public String name() {
    return Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
  }

  public boolean isTermination() {
    return termination;
  }

  /** The actors, by name. */
  public List<Method> actors() {
    return methods("Actor");
  }

  /** The declared outcomes but for the default one, with their patterns as ids and no counts. */
  public List<OutcomeCount> declared() {
    return List.copyOf(declared);
  }

  /** The declaration that covers an id: an exact match, else a pattern, else the default. */
  public OutcomeCount declarationOf(String id) {
    return declared.stream()
        .filter(outcome -> outcome.id().equals(id))
        .findFirst()
        .or(() -> declared.stream().filter(o -> Pattern.matches(o.id(), id)).findFirst())
        .orElse(otherwise);
  }

  Optional<Method> method(String annotation) {
    return methods(annotation).stream().findFirst();
  }

  private List<Method> methods(String annotation) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> !method.isBridge() && annotation(method, annotation) != null)
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  private void declare(Class<?> source) {
    List<Annotation> outcomes = new ArrayList<>();
    Annotation several = annotation(source, "Outcome$Outcomes");
    if (several != null) {
      outcomes.addAll(List.of((Annotation[]) attribute(several, "value")));
    }
    Annotation single = annotation(source, "Outcome");
    if (single != null) {
      outcomes.add(single);
    }
    for (Annotation outcome : outcomes) {
      Expectation expectation =
          Expectation.valueOf(((Enum<?>) attribute(outcome, "expect")).name());
      for (String id : (String[]) attribute(outcome, "id")) {
        OutcomeCount declaration =
            new OutcomeCount(id, expectation, (String) attribute(outcome, "desc"), 0);
        if (id.isEmpty()) {
          otherwise = declaration;
        } else {
          declared.add(declaration);
        }
      }
    }
  }

  static @Nullable Annotation annotation(AnnotatedElement element, String name) {
    return Arrays.stream(element.getAnnotations())
        .filter(annotation -> annotation.annotationType().getName().equals(ANNOTATIONS + name))
        .findFirst()
        .orElse(null);
  }

  private static Object attribute(Annotation annotation, String name) {
    try {
      return annotation.annotationType().getMethod(name).invoke(annotation);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot read " + name + " of " + annotation, e);
    }
  }
}
