package dev.jumpq.harness.subject;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the {@link Extra} methods of one subject. What a method throws comes out unwrapped. */
@SuppressWarnings("EnumOrdinal") // One array read is the least for the explorer to interpret.
public final class Extras {
  private final @Nullable Method[] methods;

  Extras(Class<?> type) {
    methods = Arrays.stream(Extra.values()).map(extra -> extra.findIn(type)).toArray(Method[]::new);
  }

  public boolean has(Extra extra) {
    return methods[extra.ordinal()] != null;
  }

  public @Nullable Object call(Extra extra, Queue<?> queue, @Nullable Object... arguments) {
    Method method = methods[extra.ordinal()];
    if (method == null) {
      throw new UnsupportedOperationException(extra.methodName());
    }
    return invoke(method, queue, arguments);
  }

  static @Nullable Object invoke(Method method, Queue<?> queue, @Nullable Object... arguments) {
    try {
      return method.invoke(queue, arguments);
    } catch (InvocationTargetException thrown) {
      if (thrown.getTargetException() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (thrown.getTargetException() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(thrown.getTargetException());
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  public boolean tryOffer(Queue<?> queue, Object element) {
    return Boolean.TRUE.equals(call(Extra.TRY_OFFER, queue, element));
  }

  public boolean offerIfSizeBelow(Queue<?> queue, Object element, int threshold) {
    return Boolean.TRUE.equals(call(Extra.OFFER_IF_SIZE_BELOW, queue, element, threshold));
  }

  public int offerBatch(Queue<?> queue, Object[] elements, int offset, int length) {
    return (Integer)
        Objects.requireNonNull(call(Extra.OFFER_BATCH, queue, elements, offset, length));
  }

  public int drain(Queue<?> queue, Consumer<Object> receiver, int limit) {
    return (Integer) Objects.requireNonNull(call(Extra.DRAIN, queue, receiver, limit));
  }
}
