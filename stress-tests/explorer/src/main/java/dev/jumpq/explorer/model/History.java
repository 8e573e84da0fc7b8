package dev.jumpq.explorer.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one complete execution.
 *
 * @param calls by thread, then in program order; the arbiter is the thread after the last actor
 */
public record History(List<Call> calls) {

  /**
   * One call between {@link Calls#begin} and {@link Calls#end}.
   *
   * @param index its place among its thread's calls, from 0
   * @param after for each thread, how many of its calls end before this one begins, by
   *     happens-before
   */
  public record Call(
      int thread, int index, Object operation, @Nullable Object result, List<Integer> after) {}

  /** Stands for an object that an actor allocated. Within a history, equal means the same. */
  public record Allocated(Class<?> type, int id) {
    @Override
    public String toString() {
      return "new " + type.getSimpleName();
    }
  }

  /** Values that {@link Calls#append} has joined. Within an exploration, equal means the same. */
  public static final class Sequence {
    public static final Sequence EMPTY = new Sequence(null, null);

    private final @Nullable Sequence first;
    private final @Nullable Object last;

    Sequence(@Nullable Sequence first, @Nullable Object last) {
      this.first = first;
      this.last = last;
    }

    public List<@Nullable Object> values() {
      List<@Nullable Object> values = new ArrayList<>();
      for (Sequence rest = this; rest.first != null; rest = rest.first) {
        values.add(rest.last);
      }
      Collections.reverse(values);
      return values;
    }

    @Override
    public String toString() {
      return values().toString();
    }
  }

  public History {
    calls = List.copyOf(calls);
  }
}
