package dev.jumpq.explorer.model;

import org.jspecify.annotations.Nullable;

/**
 * Marks the calls that make up a {@link History}. The marks order no memory, and do nothing on the
 * real JVM. Calls do not nest.
 *
 * <p>The judge receives boxes, strings, sequences and objects that existed before the actors
 * started as they are. Any other object arrives as a {@link History.Allocated}.
 */
public final class Calls {
  private Calls() {}

  /** Starts a call. The operation's {@code toString} labels it in counterexamples. */
  public static void begin(Object operation) {}

  /** Ends the thread's open call. */
  public static void end(@Nullable Object result) {}

  /** A result of several values, which the judge receives whole: {@code first}, then one more. */
  public static History.Sequence append(History.Sequence first, @Nullable Object value) {
    return new History.Sequence(first, value);
  }
}
