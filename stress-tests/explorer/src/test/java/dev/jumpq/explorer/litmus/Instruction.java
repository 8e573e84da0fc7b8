package dev.jumpq.explorer.litmus;

import java.util.Locale;

/**
 * One step of a litmus program over {@code int} variables, as the oracle table spells it. Generated
 * programs also have loops, branches and a lock:
 *
 * <ul>
 *   <li>{@code await} spins until it reads {@code expect}, and {@code tryAwait} may give up;
 *   <li>{@code awaitAndSet} spins on a CAS, and {@code increment} retries one;
 *   <li>{@code setIf} writes only if the thread's latest result is {@code expect};
 *   <li>{@code lock} and {@code unlock} open and close a {@code synchronized} block.
 * </ul>
 */
record Instruction(String op, String var, String mode, int value, int expect) {
  /** Ways to spend a round of a spin, which an {@code await} picks by its value. */
  private static final String[] PAUSES = {
    "",
    "if (spins < 50) Thread.onSpinWait(); else if (spins < 99) Thread.yield();"
        + " else LockSupport.parkNanos(1);",
    "backOff.snooze();"
  };

  static final int PAUSE_STYLES = PAUSES.length;

  /** Whether it loops with a count that decides the result, or that is kept in an object. */
  boolean countsRounds() {
    return op.equals("tryAwait") || (op.equals("await") && PAUSES[value].contains("backOff"));
  }

  boolean hasResult() {
    return switch (op) {
      case "get", "getAndAdd", "getAndSet", "compareAndSet", "tryAwait", "increment" -> true;
      default -> false;
    };
  }

  /** A Java statement that leaves any result in {@code last}. */
  String source() {
    if (var == null) {
      return "VarHandle." + mode + "Fence();";
    }
    String handle = var.toUpperCase(Locale.ROOT);
    String suffix = Character.toUpperCase(mode.charAt(0)) + mode.substring(1);
    String get = "(int) %s.get%s(this)".formatted(handle, suffix);
    String set = "%s.set%s(this, %d);".formatted(handle, suffix, value);
    String cas = "%s.compareAndSet(this, %d, %d)".formatted(handle, expect, value);
    return switch (op) {
      case "get" -> "last = " + get + ";";
      case "set" -> set;
      case "setIf" -> "if (last == " + expect + ") " + set;
      case "compareAndSet" -> "last = " + cas + " ? 1 : 0;";
      case "await" ->
          "{ BackOff backOff = new BackOff(); for (int spins = 0; %s != %d; spins++) { %s } }"
              .formatted(get, expect, PAUSES[value]);
      case "tryAwait" ->
          "last = 0; for (int i = 0; i < 20; i++) if (%s == %d) { last = 1; break; }"
              .formatted(get, expect);
      case "awaitAndSet" -> "while (!" + cas + ") {}";
      case "increment" ->
          "do last = (int) %s.getOpaque(this); while (!%1$s.weakCompareAndSet(this, last, last + 1));"
              .formatted(handle);
      case "lock" -> "synchronized (this) {";
      case "unlock" -> "}";
      default ->
          "last = (int) %s.%s%s(this, %d);"
              .formatted(handle, op, mode.equals("volatile") ? "" : suffix, value);
    };
  }
}
