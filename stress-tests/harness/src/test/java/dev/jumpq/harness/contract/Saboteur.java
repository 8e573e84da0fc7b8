package dev.jumpq.harness.contract;

import dev.jumpq.MpscBlockingQueue;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The real queue, except that one method goes wrong while the queue holds three elements. */
public final class Saboteur {
  /** For each check, the method to spoil and its number of parameters. */
  static final List<String> TARGETS =
      List.of(
          "queue.poll poll/0",
          "queue.offer offer/1",
          "queue.extremeSizes size/0",
          "queue.peek peek/0",
          "queue.size size/0",
          "queue.isEmpty isEmpty/0",
          "queue.add add/1",
          "queue.remove remove/0",
          "queue.element element/0",
          "queue.null offerNull/1",
          "collection.iterator iterator/0",
          "collection.iteratorRemove iteratorRemove/0",
          "collection.forEach forEach/1",
          "collection.stream stream/0",
          "collection.toArray toArray/0",
          "collection.contains contains/1",
          "collection.addAll addAll/1",
          "collection.clear clear/0",
          "collection.remove remove/1",
          "collection.removeAll removeAll/1",
          "collection.removeIf removeIf/1",
          "collection.retainAll retainAll/1",
          "object.toString toString/0",
          "object.equals equals/1",
          "extra.tryOffer tryOffer/1",
          "extra.offerIfSizeBelow offerIfSizeBelow/2",
          "extra.offerBatch offerBatch/3",
          "extra.relaxedPoll relaxedPoll/0",
          "extra.relaxedPeek relaxedPeek/0",
          "extra.drain drain/2",
          "extra.fill fill/2",
          "extra.capacity capacity/0",
          "extra.counts polledCount/0",
          "extra.close close/0",
          "blocking.take take/0",
          "blocking.timedPoll poll/2",
          "blocking.put put/1",
          "blocking.timedOffer offer/3",
          "blocking.drainTo drainTo/2",
          "blocking.remainingCapacity remainingCapacity/0");

  public interface Everything extends BlockingQueue<Object> {
    boolean tryOffer(Object element);

    boolean offerIfSizeBelow(Object element, int size);

    int offerBatch(Object[] elements, int offset, int length);

    Object relaxedPoll();

    Object relaxedPeek();

    int drain(Consumer<Object> receiver, int limit);

    int fill(Supplier<Object> source, int limit);

    int capacity();

    long offeredCount();

    long polledCount();

    void close();

    boolean isClosed();
  }

  private Saboteur() {}

  public static Object of(int target, int chunk, int capacity) {
    String victim = TARGETS.get(target).substring(TARGETS.get(target).indexOf(' ') + 1);
    MpscBlockingQueue<Object> real = MpscBlockingQueue.bounded(chunk, capacity);
    return Proxy.newProxyInstance(
        Saboteur.class.getClassLoader(),
        new Class<?>[] {Everything.class},
        (proxy, method, arguments) -> {
          String called = method.getName() + "/" + method.getParameterCount();
          if (victim.equals("iteratorRemove/0") && called.equals("iterator/0")) {
            return new ArrayList<>(real).iterator();
          }
          boolean nullOffer = called.equals("offer/1") && arguments[0] == null;
          if (real.size() == 3 && victim.equals(nullOffer ? "offerNull/1" : called)) {
            return wrongAnswer(method);
          }
          // The real queue lacks these, and a check stops at its first
          // UnsupportedOperationException.
          if (called.equals(victim) && called.matches("fill/2|(remove|retain).*/1")) {
            return wrongAnswer(method);
          }
          return called.equals("equals/1") ? proxy == arguments[0] : call(real, method, arguments);
        });
  }

  private static Object wrongAnswer(Method method) {
    return Stream.of(
            method.getName().equals("isEmpty"),
            1,
            1L,
            "[]",
            new Object[0],
            Collections.emptyIterator(),
            Stream.empty())
        .filter(MethodType.methodType(method.getReturnType()).wrap().returnType()::isInstance)
        .findFirst()
        .orElse(null);
  }

  private static Object call(Object real, Method method, Object[] arguments) throws Throwable {
    try {
      return real.getClass()
          .getMethod(method.getName(), method.getParameterTypes())
          .invoke(real, arguments);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }
}
