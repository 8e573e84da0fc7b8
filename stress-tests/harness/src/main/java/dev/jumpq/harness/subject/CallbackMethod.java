package dev.jumpq.harness.subject;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A bulk method {@code int name(callback, ...)}, whose callback may be an interface of the
 * subject's own. The callback is a proxy, which the explorer cannot run.
 */
public final class CallbackMethod {
  /** What follows the callback among the parameters. */
  public enum Form {
    NO_LIMIT,
    LIMIT,
    /** Called with a time-out of 0. */
    LIMIT_AND_TIME_OUT
  }

  private static final List<Class<?>> LONGEST_TAIL = List.of(int.class, long.class, TimeUnit.class);

  private final Method method;

  private CallbackMethod(Method method) {
    this.method = method;
  }

  /** The subject's {@code drain}, whose callback receives elements. */
  public static Optional<CallbackMethod> drainOf(Subject subject, Form form) {
    return find(subject, "drain", 1, form);
  }

  /** The subject's {@code fill}, whose callback supplies elements. */
  public static Optional<CallbackMethod> fillOf(Subject subject, Form form) {
    return find(subject, "fill", 0, form);
  }

  private static Optional<CallbackMethod> find(
      Subject subject, String name, int callbackArity, Form form) {
    List<Class<?>> tail =
        switch (form) {
          case NO_LIMIT -> List.of();
          case LIMIT -> LONGEST_TAIL.subList(0, 1);
          case LIMIT_AND_TIME_OUT -> LONGEST_TAIL;
        };
    return Arrays.stream(subject.type().getMethods())
        .filter(method -> method.getName().equals(name) && method.getReturnType() == int.class)
        .filter(method -> method.getParameterCount() == 1 + tail.size())
        .filter(
            method -> List.of(method.getParameterTypes()).subList(1, 1 + tail.size()).equals(tail))
        .filter(method -> isCallback(method.getParameterTypes()[0], callbackArity))
        .filter(Method::trySetAccessible)
        .findFirst()
        .map(CallbackMethod::new);
  }

  private static boolean isCallback(Class<?> type, int arity) {
    List<Method> abstractMethods =
        Arrays.stream(type.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .toList();
    return type.isInterface()
        && abstractMethods.size() == 1
        && abstractMethods.get(0).getParameterCount() == arity;
  }

  /** The limit is passed only to a form that takes one. */
  public int drain(Queue<?> queue, Consumer<Object> receiver, int limit) {
    return call(
        queue,
        (proxy, callback, arguments) -> {
          receiver.accept(arguments[0]);
          return true;
        },
        limit);
  }

  /** As for {@link #drain}. */
  public int fill(Queue<?> queue, Supplier<Object> source, int limit) {
    return call(queue, (proxy, callback, arguments) -> source.get(), limit);
  }

  private int call(Queue<?> queue, InvocationHandler callback, int limit) {
    Class<?> type = method.getParameterTypes()[0];
    Object proxy = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, callback);
    Object[] longest = {proxy, limit, 0L, TimeUnit.NANOSECONDS};
    Object[] arguments = Arrays.copyOf(longest, method.getParameterCount());
    return (Integer) Objects.requireNonNull(Extras.invoke(method, queue, arguments));
  }
}
