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
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A bulk method {@code int name(callback, int limit)}, whose callback may be an interface of the
 * subject's own. The callback is a proxy, which the explorer cannot run.
 */
public final class CallbackMethod {
  private final Method method;

  private CallbackMethod(Method method) {
    this.method = method;
  }

  /** The subject's {@code drain}, whose callback receives elements. */
  public static Optional<CallbackMethod> drainOf(Subject subject) {
    return find(subject, "drain", 1);
  }

  /** The subject's {@code fill}, whose callback supplies elements. */
  public static Optional<CallbackMethod> fillOf(Subject subject) {
    return find(subject, "fill", 0);
  }

  private static Optional<CallbackMethod> find(Subject subject, String name, int callbackArity) {
    return Arrays.stream(subject.type().getMethods())
        .filter(method -> method.getName().equals(name) && method.getReturnType() == int.class)
        .filter(method -> method.getParameterCount() == 2)
        .filter(method -> method.getParameterTypes()[1] == int.class)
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

  public int drain(Queue<?> queue, Consumer<Object> receiver, int limit) {
    return call(
        queue,
        (proxy, callback, arguments) -> {
          receiver.accept(arguments[0]);
          return true;
        },
        limit);
  }

  public int fill(Queue<?> queue, Supplier<Object> source, int limit) {
    return call(queue, (proxy, callback, arguments) -> source.get(), limit);
  }

  private int call(Queue<?> queue, InvocationHandler callback, int limit) {
    Class<?> type = method.getParameterTypes()[0];
    Object proxy = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, callback);
    return (Integer) Objects.requireNonNull(Extras.invoke(method, queue, proxy, limit));
  }
}
