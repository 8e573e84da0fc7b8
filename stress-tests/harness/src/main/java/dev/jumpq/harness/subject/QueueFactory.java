package dev.jumpq.harness.subject;

import dev.jumpq.harness.BadInputException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constructor or static method that a {@link QueueExpression} names. */
final class QueueFactory {
  private final QueueExpression expression;
  private final Executable executable;

  /** Litmus tests build millions of queues of one size, so the last arguments are kept. */
  private volatile Call lastCall;

  private static final class Call {
    final int chunk;
    final int capacity;
    final Object[] arguments;

    Call(int chunk, int capacity, Object[] arguments) {
      this.chunk = chunk;
      this.capacity = capacity;
      this.arguments = arguments;
    }
  }

  QueueFactory(QueueExpression expression, ClassLoader loader) {
    this.expression = expression;
    List<String> sample = expression.arguments(2, 4);
    this.executable =
        candidates(expression.target(), loader)
            .filter(candidate -> accepts(candidate, sample))
            // As in Java, int is a better match than long.
            .min(Comparator.comparing(Executable::toString))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no constructor or static method %s takes (%s)"
                            .formatted(
                                expression.target(), String.join(", ", expression.arguments()))));
    if (!executable.trySetAccessible()) {
      throw new BadInputException(expression.target() + " is closed to reflection by its module");
    }
    this.lastCall = call(2, 4);
  }

  private static Stream<Executable> candidates(String target, ClassLoader loader) {
    Optional<Class<?>> constructed = findClass(target, loader);
    if (constructed.isPresent()) {
      requireQueue(constructed.get());
      return Arrays.stream(constructed.get().getDeclaredConstructors());
    }
    int dot = target.lastIndexOf('.');
    Class<?> owner =
        findClass(target.substring(0, Math.max(dot, 0)), loader)
            .orElseThrow(
                () -> new BadInputException("unknown class: " + target + " is not on --classpath"));
    return Stream.<Executable>concat(
            Arrays.stream(owner.getDeclaredMethods()), Arrays.stream(owner.getMethods()))
        .filter(method -> Modifier.isStatic(method.getModifiers()))
        .filter(method -> method.getName().equals(target.substring(dot + 1)));
  }

  /** Takes a nested class under its source name, {@code a.Outer.Inner}, too. */
  private static Optional<Class<?>> findClass(String name, ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException absent) {
      int dot = name.lastIndexOf('.');
      return dot < 0
          ? Optional.empty()
          : findClass(name.substring(0, dot) + '$' + name.substring(dot + 1), loader);
    }
  }

  private static boolean accepts(Executable candidate, List<String> arguments) {
    Class<?>[] types = candidate.getParameterTypes();
    return types.length == arguments.size()
        && IntStream.range(0, types.length)
            .allMatch(i -> convert(arguments.get(i), types[i]) != null);
  }

  private static @Nullable Object convert(String literal, Class<?> parameter) {
    Class<?> type = MethodType.methodType(parameter).unwrap().returnType();
    if (literal.equals("true") || literal.equals("false")) {
      return type == boolean.class ? Boolean.valueOf(literal) : null;
    }
    long value = Long.parseLong(literal);
    if (type == int.class && value == (int) value) {
      return (int) value;
    }
    return type == long.class ? Long.valueOf(value) : null;
  }

  private static void requireQueue(Class<?> type) {
    if (!Queue.class.isAssignableFrom(type)) {
      throw new BadInputException(type.getName() + " is not a java.util.Queue");
    }
  }

  private Call call(int chunk, int capacity) {
    List<String> literals = expression.arguments(chunk, capacity);
    Class<?>[] types = executable.getParameterTypes();
    Object[] arguments = new Object[types.length];
    Arrays.setAll(arguments, i -> convert(literals.get(i), types[i]));
    return new Call(chunk, capacity, arguments);
  }

  Executable executable() {
    return executable;
  }

  Queue<?> create(int chunk, int capacity) {
    Call call = lastCall;
    if (call.chunk != chunk || call.capacity != capacity) {
      call = call(chunk, capacity);
      lastCall = call;
    }
    Object made;
    try {
      made =
          executable instanceof Constructor<?> constructor
              ? constructor.newInstance(call.arguments)
              : ((Method) executable).invoke(null, call.arguments);
    } catch (InvocationTargetException thrown) {
      Throwable cause = thrown.getTargetException();
      throw new BadInputException(describe(call) + " threw " + cause, cause);
    } catch (ReflectiveOperationException refused) {
      throw new BadInputException(describe(call) + " cannot be called: " + refused, refused);
    }
    if (made == null) {
      throw new BadInputException(describe(call) + " returned no java.util.Queue");
    }
    requireQueue(made.getClass());
    return (Queue<?>) made;
  }

  private String describe(Call call) {
    return "%s(%s)"
        .formatted(
            expression.target(), String.join(",", expression.arguments(call.chunk, call.capacity)));
  }
}
