package dev.jumpq.explorer.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The parts of the search tree that no worker has taken yet. */
final class Tasks {
  /**
   * A subtree: what follows a choice at a fork.
   *
   * @param reads and {@code mayHang} are those of the {@link Level}, if the choice postpones
   */
  record Task(@Nullable Fork fork, int choice, long reads, boolean mayHang) {
    private static final long EVERY_LOCATION = -1;

    static final Task ROOT = of(null, 0);

    /** For a fork whose segment may have courses that no worker has tried yet. */
    static Task of(@Nullable Fork fork, int choice) {
      return new Task(fork, choice, EVERY_LOCATION, true);
    }
  }

  /** A point of the search that several workers have below them. */
  static final class Fork {
    final Task reachedBy;

    /** Whether the branch that postpones the segment here has been handed out. */
    final AtomicBoolean postponed = new AtomicBoolean();

    Fork(Task reachedBy) {
      this.reachedBy = reachedBy;
    }
  }

  private final Deque<Task> waiting = new ArrayDeque<>();
  private int unfinished;
  private int idleWorkers;
  private volatile boolean wanted;

  Tasks() {
    add(Task.ROOT);
  }

  synchronized void add(Task task) {
    waiting.add(task);
    unfinished++;
    wanted = false;
    notifyAll();
  }

  /** Returns null if there is none within a few milliseconds. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops, and checks its deadline in between
  synchronized @Nullable Task take() throws InterruptedException {
    if (waiting.isEmpty() && unfinished > 0) {
      idleWorkers++;
      wanted = true;
      try {
        wait(5);
      } finally {
        idleWorkers--;
      }
    }
    Task task = waiting.pollLast();
    wanted = waiting.isEmpty() && (idleWorkers > 0 || task == null);
    return task;
  }

  synchronized void finish() {
    if (--unfinished == 0) {
      notifyAll();
    }
  }

  synchronized boolean allFinished() {
    return unfinished == 0;
  }

  /** Whether a worker is waiting for a task. */
  boolean areWanted() {
    return wanted;
  }
}
