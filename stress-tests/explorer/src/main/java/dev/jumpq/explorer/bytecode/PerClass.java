package dev.jumpq.explorer.bytecode;

import java.util.function.Function;

/** What is computed once for each class, and does not keep that class from being unloaded. */
public final class PerClass<T> extends ClassValue<T> {
  private final Function<Class<?>, T> computation;

  public PerClass(Function<Class<?>, T> computation) {
    this.computation = computation;
  }

  @Override
  protected T computeValue(Class<?> type) {
    return computation.apply(type);
  }
}
