package dev.jumpq.harness.explore;

import dev.jumpq.explorer.Frame;
import dev.jumpq.explorer.Mode;
import dev.jumpq.explorer.Step;
import dev.jumpq.explorer.Violation;
import dev.jumpq.reports.model.Trace;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;

/** Puts the explorer's violations into the words and columns of a report. */
public final class Counterexamples {
  private Counterexamples() {}

  /** One line that says what went wrong. */
  public static String headline(Violation violation) {
    return switch (violation.kind()) {
      case FORBIDDEN_OUTCOME -> "forbidden outcome \"" + violation.summary() + "\"";
      case HANG -> "hang: " + violation.summary();
      case EXCEPTION -> "uncaught " + violation.summary();
      case REJECTED_HISTORY -> violation.summary();
    };
  }

  public static Trace trace(Violation violation) {
    return trace(violation, step -> false, step -> place(step.site().source()));
  }

  /** Highlights the chosen steps, besides those where a thread throws or sticks. */
  public static Trace trace(
      Violation violation, Predicate<Step> chosen, Function<Step, String> location) {
    // The last thread may only spell the outcome, and then needs no column.
    int lastThread = violation.steps().stream().mapToInt(Step::thread).max().orElse(0);
    return new Trace(
        headline(violation),
        violation.threads().subList(0, lastThread + 1),
        violation.steps().stream()
            .map(step -> row(step, chosen.test(step), location.apply(step)))
            .toList());
  }

  private static Trace.Step row(Step step, boolean chosen, String location) {
    boolean fatal = step.kind() == Step.Kind.THROW || step.kind() == Step.Kind.STUCK;
    boolean mark = step.kind() == Step.Kind.CALL || step.kind() == Step.Kind.RETURN;
    return Trace.Step.of(step.thread(), text(step))
        .withLocation(mark ? "" : location)
        .withMode(hasMode(step) ? name(step.mode()) : "")
        .withReadsFrom(step.readsFrom() >= 0 ? step.readsFrom() : null)
        .withStale(step.stale())
        .withHighlight(chosen || fatal);
  }

  private static boolean hasMode(Step step) {
    return switch (step.kind()) {
      case READ, WRITE, UPDATE, FENCE -> true;
      default -> false;
    };
  }

  private static String text(Step step) {
    return switch (step.kind()) {
      case READ ->
          "read %s = %s%s"
              .formatted(
                  step.location(),
                  step.value(),
                  step.readsFrom() == Step.INITIAL ? " (initial)" : "");
      case WRITE -> "write " + step.location() + " = " + step.value();
      case UPDATE -> "update " + step.location() + ": " + step.value();
      case FENCE -> "fence";
      case LOCK -> "lock " + step.location();
      case UNLOCK -> "unlock " + step.location();
      case CALL -> "call " + step.value();
      case RETURN -> "return " + step.value();
      case THROW -> "throw " + step.value();
      case NOTE, STUCK -> step.value();
    };
  }

  /** Such as {@code MpscQueue.java:120}, or the method where the class has no line numbers. */
  public static String place(Frame frame) {
    return frame.file().isEmpty() || frame.line() == 0
        ? frame.owner().getSimpleName() + "." + frame.method()
        : frame.file() + ":" + frame.line();
  }

  public static String name(Mode mode) {
    return switch (mode) {
      case LOAD_LOAD -> "loadLoad";
      case STORE_STORE -> "storeStore";
      default -> mode.name().toLowerCase(Locale.ROOT);
    };
  }
}
