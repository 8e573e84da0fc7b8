package dev.jumpq.harness.subject;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls the optional {@link QueueMethod}s of one subject. What they throw comes out unwrapped. */
@SuppressWarnings("EnumOrdinal") // One array read is the least for the explorer to interpret.
public final class Adapter {
  private final @Nullable Method[] methods = new Method[QueueMethod.values().length];

  /** For the methods whose callback is an interface of the subject's own. */
  private final @Nullable CallbackBridge[] bridges = new CallbackBridge[methods.length];

  Adapter(Class<?> type) {
    for (QueueMethod wanted : QueueMethod.values()) {
      Method found = wanted.findIn(type);
      methods[wanted.ordinal()] = found;
      if (found != null
          && wanted.callback() != null
          && found.getParameterTypes()[0] != wanted.callback()) {
        bridges[wanted.ordinal()] = CallbackBridge.implementing(found.getParameterTypes()[0]);
      }
    }
  }

  public boolean has(QueueMethod method) {
    return methods[method.ordinal()] != null;
  }

  /** Whether the method takes a callback interface of the subject's own. */
  public boolean isBridged(QueueMethod method) {
    return bridges[method.ordinal()] != null;
  }

  /** Throws {@link MissingMethodException} if the subject lacks the method. */
  public @Nullable Object call(QueueMethod wanted, Queue<?> queue, @Nullable Object... arguments) {
    Method method = methods[wanted.ordinal()];
    if (method == null) {
      throw new MissingMethodException(wanted);
    }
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
    return Boolean.TRUE.equals(call(QueueMethod.TRY_OFFER, queue, element));
  }

  public boolean offerIfSizeBelow(Queue<?> queue, Object element, int threshold) {
    return Boolean.TRUE.equals(call(QueueMethod.OFFER_IF_SIZE_BELOW, queue, element, threshold));
  }

  public int offerBatch(Queue<?> queue, Object[] elements, int offset, int length) {
    return (Integer)
        Objects.requireNonNull(call(QueueMethod.OFFER_BATCH, queue, elements, offset, length));
  }

  public int drain(Queue<?> queue, Consumer<Object> receiver, int limit) {
    return callBack(QueueMethod.DRAIN, queue, receiver, limit, 0);
  }

  public int fill(Queue<?> queue, Supplier<Object> source, int limit) {
    return callBack(QueueMethod.FILL, queue, source, limit, 0);
  }

  /** Calls any form of {@code drain} or {@code fill}, with as many of the arguments as it takes. */
  public int callBack(QueueMethod form, Queue<?> queue, Object callback, int limit, long nanos) {
    CallbackBridge bridge = bridges[form.ordinal()];
    Object passed = bridge == null ? callback : bridge.to(callback);
    Object count;
    if (form == QueueMethod.DRAIN || form == QueueMethod.FILL) {
      count = call(form, queue, passed, limit);
    } else if (form == QueueMethod.DRAIN_ALL || form == QueueMethod.FILL_ALL) {
      count = call(form, queue, passed);
    } else {
      count = call(form, queue, passed, limit, nanos, TimeUnit.NANOSECONDS);
    }
    return (Integer) Objects.requireNonNull(count);
  }
}
