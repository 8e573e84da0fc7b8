package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Spelled;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rare paths of a queue, and whether the results of a run prove that it took them. */
public enum RarePath implements Spelled {
  /** The queue came to hold more than its first chunk can. */
  GROWTH,
  /** An offer took the first slot of a ring that had been used before. */
  WRAP_AROUND,
  /** An offer was refused by an open queue, or the queue ended full. */
  FULL;

  /** What a complete history that the specification allows has reached, at the least. */
  public static Set<RarePath> of(Script script, Subject subject, List<Call> history) {
    Start start = script.start();
    int capacity = subject.capacity(start.capacity());
    int left = history.stream().mapToInt(RarePath::leftBehind).sum();
    Set<RarePath> reached = EnumSet.noneOf(RarePath.class);
    Optional<Integer> link =
        subject.growth(start.chunk(), start.capacity()).sizes().stream().findFirst();
    if (link.isPresent() && start.held() <= link.get() && link.get() < left) {
      reached.add(GROWTH);
    }
    int ring = subject.takesChunk() ? start.chunk() : capacity;
    int lastBefore = start.passed() + start.held() - 1;
    int lastAfter = lastBefore + history.stream().mapToInt(call -> call.added().size()).sum();
    if (start.passed() > 0 && lastAfter / ring > lastBefore / ring) {
      reached.add(WRAP_AROUND);
    }
    if (left == capacity
        || (!script.calls(QueueMethod.CLOSE) && history.stream().anyMatch(RarePath::isRefusal))) {
      reached.add(FULL);
    }
    return reached;
  }

  private static int leftBehind(Call call) {
    return call.operation().kind() == QueueMethod.POLL_ALL && call.result() instanceof List<?> rest
        ? rest.size()
        : 0;
  }

  private static boolean isRefusal(Call call) {
    QueueMethod kind = call.operation().kind();
    return (kind == QueueMethod.OFFER || kind == QueueMethod.TIMED_OFFER) && call.added().isEmpty();
  }
}
