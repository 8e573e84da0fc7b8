package dev.jumpq.harness.subject;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A method beyond {@link java.util.Queue} that a subject may have, known by its signature. */
public enum Extra {
  TRY_OFFER("tryOffer", boolean.class, Object.class),
  OFFER_IF_SIZE_BELOW("offerIfSizeBelow", boolean.class, Object.class, int.class),
  OFFER_BATCH("offerBatch", int.class, Object[].class, int.class, int.class),
  RELAXED_POLL("relaxedPoll", Object.class),
  RELAXED_PEEK("relaxedPeek", Object.class),
  DRAIN("drain", int.class, Consumer.class, int.class),
  TIMED_DRAIN("drain", int.class, Consumer.class, int.class, long.class, TimeUnit.class),
  DRAIN_TO("drainTo", int.class, Collection.class, int.class),
  CAPACITY("capacity", int.class),
  OFFERED_COUNT("offeredCount", long.class),
  POLLED_COUNT("polledCount", long.class),
  CLOSE("close", void.class),
  IS_CLOSED("isClosed", boolean.class);

  private final String methodName;
  private final Class<?> result;

  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final Class<?>[] parameters;

  Extra(String methodName, Class<?> result, Class<?>... parameters) {
    this.methodName = methodName;
    this.result = result;
    this.parameters = parameters;
  }

  public String methodName() {
    return methodName;
  }

  @Nullable Method findIn(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(methodName) && method.getReturnType() == result)
        .filter(method -> Arrays.equals(method.getParameterTypes(), parameters))
        .filter(method -> !Modifier.isStatic(method.getModifiers()) && method.trySetAccessible())
        .findFirst()
        .orElse(null);
  }
}
