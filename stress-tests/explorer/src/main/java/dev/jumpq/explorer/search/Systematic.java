package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search that meets each execution graph once.
 *
 * <p>The lowest-numbered thread that can move does so, with each of its options in turn. A read has
 * one more branch, which <em>postpones</em> it until a newer write exists and then lets it see only
 * such writes. That branch is taken only if it can lead somewhere: if, below the read's other
 * branches, a thread that does not depend on the read came to write its location.
 *
 * <p>That is enough, because reading the latest write hinders no thread that does not depend on the
 * read, so the write in question is reached below that branch too. Pruning a redundant move would
 * break this argument. So where a thread's usual move is redundant, the search also goes on without
 * it, to hear from the others.
 */
final class Systematic {
  private static final int POSTPONE = Integer.MIN_VALUE;
  private static final int NEVER = Integer.MAX_VALUE;

  /** One decision on the current path. */
  private static final class Level {
    int thread;
    int choice;

    /** The options still to try run from {@code next} down to {@code lowest}. */
    int next;

    int lowest;

    /** The first option: the latest write, or no rare turn. */
    int usual;

    boolean worthPostponing;

    /** The thread's {@link #oldestSource} on entry. */
    int oldest;

    /** Set once the level's other branches are tasks. */
    Tasks.@Nullable Fork fork;
  }

  private final Execution execution;
  private final Graph graph;
  private final Tally tally;
  private final Tasks tasks;

  /** For a thread whose read is postponed, the first event that it may read from; otherwise 0. */
  private final int[] oldestSource;

  private Level[] levels = {};
  private int[] levelOfEvent = new int[64];
  private int depth;

  /** The levels above this one are shared with other workers. */
  private int base;

  private boolean descending;

  Systematic(Execution execution, Tally tally, Tasks tasks) {
    this.execution = execution;
    this.tally = tally;
    this.tasks = tasks;
    graph = execution.graph;
    oldestSource = new int[execution.threads];
  }

  /** Goes to the root of a task's subtree. */
  void begin(Tasks.Task task) {
    while (depth > 0) {
      retract(levels[--depth]);
    }
    Deque<Tasks.Task> path = new ArrayDeque<>();
    for (Tasks.Task step = task; step.fork() != null; step = step.fork().reachedBy) {
      path.push(step);
    }
    descending = true;
    for (Tasks.Task step : path) {
      Level level = open(nextThread(), step.fork());
      descending = apply(level, step.choice());
    }
    base = depth;
  }

  /** Takes up to so many steps, and says whether the subtree is finished. */
  boolean advance(int steps) {
    for (int step = 0; step < steps; step++) {
      if (descending) {
        int thread = nextThread();
        if (thread < 0) {
          tally.record(execution);
          descending = false;
        } else {
          descending = tryNextBranch(open(thread, null));
        }
      } else if (depth == base) {
        return true;
      } else {
        Level level = levels[--depth];
        retract(level);
        descending = tryNextBranch(level);
      }
    }
    if (tasks.areWanted()) {
      share();
    }
    return false;
  }

  private int nextThread() {
    for (int thread = 0; thread < oldestSource.length; thread++) {
      if (execution.isRunning(thread)
          && (oldestSource[thread] == 0
              || graph.cell(execution.nodes[thread].location).newestWrite()
                  >= oldestSource[thread])) {
        return thread;
      }
    }
    return -1;
  }

  private Level open(int thread, Tasks.@Nullable Fork fork) {
    if (depth == levels.length) {
      levels = Arrays.copyOf(levels, 2 * depth + 16);
      for (int index = depth; index < levels.length; index++) {
        levels[index] = new Level();
      }
    }
    Level level = levels[depth];
    level.thread = thread;
    level.fork = fork;
    level.oldest = oldestSource[thread];
    level.usual = execution.highest(thread);
    level.next = level.usual;
    level.lowest = execution.lowest(thread);
    Node node = execution.nodes[thread];
    // Without the latest write among its options, no other branch may get far enough to tell.
    level.worthPostponing =
        graph.cell(node.location).order[level.next] < level.oldest
            || (node.family == Op.Family.UPDATE && execution.isBlocked(thread));
    if (node.family == Op.Family.WRITE
        || (node.family == Op.Family.UPDATE && mayWrite(level, node))) {
      announceWrite(thread, node.location);
    }
    return level;
  }

  /** Whether an update would write after some option, even one that another update has taken. */
  private boolean mayWrite(Level level, Node node) {
    for (int position = level.next; position >= level.lowest; position--) {
      if (graph.cell(node.location).order[position] >= level.oldest
          && node.op.writesAfter(graph.valueAt(node.op.location(), position))) {
        return true;
      }
    }
    return false;
  }

  private void announceWrite(int thread, int location) {
    int[] causes = graph.lastOf(thread).causes;
    for (int index = graph.cell(location).lastEvent; index != 0 && thread != graph.arbiter; ) {
      Event event = graph.events[index];
      if (event.reads() && causes[event.thread] < index) {
        requirePostponing(levels[levelOfEvent[index]]);
      }
      index = event.previousAtLocation;
    }
  }

  private void requirePostponing(Level level) {
    Tasks.Fork fork = level.fork;
    if (!level.worthPostponing && fork != null && fork.postponed.compareAndSet(false, true)) {
      tasks.add(new Tasks.Task(fork, POSTPONE));
    }
    level.worthPostponing = true;
  }

  /** Takes the level's next branch, and says whether there is anything below it. */
  private boolean tryNextBranch(Level level) {
    int before = depth;
    while (level.next >= level.lowest) {
      boolean descend = apply(level, level.next--);
      if (depth > before) {
        return descend;
      }
    }
    if (level.worthPostponing) {
      level.worthPostponing = false;
      return apply(level, POSTPONE);
    }
    return false;
  }

  /** Goes one level down unless the choice is impossible, and says whether to go further. */
  private boolean apply(Level level, int choice) {
    level.choice = choice;
    if (choice == POSTPONE) {
      Op.Family family = execution.nodes[level.thread].family;
      boolean reads = family == Op.Family.READ || family == Op.Family.UPDATE;
      oldestSource[level.thread] = reads ? graph.size : NEVER;
      depth++;
      return true;
    } else if (level.oldest != 0
        && graph.cell(execution.nodes[level.thread].location).order[choice] < level.oldest) {
      return false;
    }
    Execution.Move move = execution.move(level.thread, choice);
    if (move == Execution.Move.IMPOSSIBLE) {
      return false;
    }
    oldestSource[level.thread] = 0;
    if (graph.size > levelOfEvent.length) {
      levelOfEvent = Arrays.copyOf(levelOfEvent, 2 * graph.size);
    }
    levelOfEvent[graph.size - 1] = depth++;
    if (move == Execution.Move.REDUNDANT && choice == level.usual) {
      requirePostponing(level);
    }
    return move == Execution.Move.MADE;
  }

  private void retract(Level level) {
    if (level.choice != POSTPONE) {
      execution.undo();
    }
    oldestSource[level.thread] = level.oldest;
  }

  /** Turns the highest branches still to be taken into tasks. */
  private void share() {
    int shared = base;
    while (shared < depth
        && levels[shared].next < levels[shared].lowest
        && !levels[shared].worthPostponing) {
      shared++;
    }
    if (shared == depth) {
      return;
    }
    for (; base <= shared; base++) {
      Level level = levels[base];
      Tasks.Fork fork =
          new Tasks.Fork(
              base == 0
                  ? new Tasks.Task(null, 0)
                  : new Tasks.Task(levels[base - 1].fork, levels[base - 1].choice));
      level.fork = fork;
      fork.postponed.set(level.choice == POSTPONE || level.worthPostponing);
      if (level.worthPostponing) {
        tasks.add(new Tasks.Task(fork, POSTPONE));
      }
      while (level.next >= level.lowest) {
        tasks.add(new Tasks.Task(fork, level.next--));
      }
    }
  }
}
