package dev.jumpq.harness.run;

import dev.jumpq.harness.subject.Subject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Stack traces as evidence: whose code threw or is stuck, and the text to show. */
public final class Stacks {
  private static final int SAMPLES = 20;
  private static final long SAMPLE_MILLIS = 10;

  private Stacks() {}

  public static String of(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  /** Every thread's stack, with those in the subject's code first. */
  public static String ofAllThreads(Subject subject) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(
            entry -> entry.getValue().length > 0 && !entry.getKey().equals(Thread.currentThread()))
        .sorted(Comparator.comparing(entry -> !passesThrough(entry.getValue(), subject)))
        .map(Stacks::describe)
        .collect(Collectors.joining("\n\n"));
  }

  private static String describe(Map.Entry<Thread, StackTraceElement[]> entry) {
    return "\"%s\" %s".formatted(entry.getKey().getName(), entry.getKey().getState())
        + Arrays.stream(entry.getValue())
            .map(frame -> "\n\tat " + frame)
            .collect(Collectors.joining());
  }

  public static boolean passesThrough(StackTraceElement[] stack, Subject subject) {
    return Arrays.stream(stack).anyMatch(subject::owns);
  }

  /** Whether one thread is inside the subject's code in each of a series of samples. */
  public static boolean someThreadStaysIn(Subject subject) throws InterruptedException {
    Set<Thread> inside = new HashSet<>(Thread.getAllStackTraces().keySet());
    for (int sample = 0; sample < SAMPLES && !inside.isEmpty(); sample++) {
      inside.removeIf(thread -> !passesThrough(thread.getStackTrace(), subject));
      Thread.sleep(SAMPLE_MILLIS);
    }
    return !inside.isEmpty();
  }
}
