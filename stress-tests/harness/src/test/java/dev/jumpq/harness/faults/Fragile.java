package dev.jumpq.harness.faults;

import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A queue that forgets its elements and keeps a stray one when its caller's code throws. */
public final class Fragile extends LinkedBlockingQueue<Object> {
  private static final long serialVersionUID = 1L;

  public Fragile(int capacity) {
    super(capacity);
  }

  private <T> T fragile(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException | Error thrown) {
      clear();
      add("stray");
      throw thrown;
    }
  }

  private int repeat(int limit, BooleanSupplier step) {
    int done = 0;
    while (done < limit && fragile(step::getAsBoolean)) {
      done++;
    }
    return done;
  }

  public int drain(Consumer<Object> receiver, int limit) {
    return repeat(
        Math.min(limit, size()),
        () -> {
          receiver.accept(poll());
          return true;
        });
  }

  public int fill(Supplier<Object> source, int limit) {
    return repeat(Math.min(limit, remainingCapacity()), () -> offer(source.get()));
  }

  public int offerBatch(Object[] elements, int offset, int length) {
    return fill(Arrays.asList(elements).listIterator(offset)::next, length);
  }

  @Override
  public int drainTo(Collection<? super Object> target, int limit) {
    return drain(target::add, limit);
  }

  @Override
  public void forEach(Consumer<? super Object> action) {
    removeIf(
        element -> {
          action.accept(element);
          return false;
        });
  }

  @Override
  public boolean contains(Object wanted) {
    return fragile(() -> super.contains(wanted));
  }

  @Override
  public boolean removeIf(Predicate<? super Object> test) {
    return fragile(() -> super.removeIf(test));
  }

  @Override
  public boolean addAll(Collection<?> source) {
    return fragile(() -> super.addAll(source));
  }
}
