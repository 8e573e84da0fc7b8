package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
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
 * read, so the write in question is reached below that branch too. Pruning a redundant round would
 * break this argument, since the writes after the prune go unseen. So the round's last read is then
 * postponed as well. Below that branch the round never ends, and the other threads run on.
 */
final class Systematic {
  private static final int POSTPONE = Integer.MIN_VALUE;

  /** The one choice where no thread moves and a guard runs out. */
  private static final int EXPIRE = Integer.MAX_VALUE;

  /** One decision on the current path. */
  private static final class Level {
    int thread;
    int choice;

    /** The options still to try run from {@code next} down to {@code lowest}. */
    int next;

    int lowest;

    boolean worthPostponing;

    /** The thread's {@link #oldestSource} on entry. */
    int oldest;

    Guards.@Nullable Expiry expiry;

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
  private final boolean postponesAlways;

  Systematic(Execution execution, Tally tally, Tasks tasks) {
    this.execution = execution;
    this.tally = tally;
    this.tasks = tasks;
    graph = execution.graph;
    postponesAlways = !execution.machine.options.uses(Reduction.NEEDLESS_POSTPONEMENTS);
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
      descending = apply(Objects.requireNonNull(openNext(step.fork())), step.choice());
    }
    base = depth;
  }

  /** Takes up to so many steps, and says whether the subtree is finished. */
  boolean advance(int steps) {
    for (int step = 0; step < steps; step++) {
      if (descending) {
        Level level = openNext(null);
        if (level == null) {
          tally.record(execution);
          descending = false;
        } else {
          descending = tryNextBranch(level);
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

  /** The next decision, or null at the end of an execution. */
  private @Nullable Level openNext(Tasks.@Nullable Fork fork) {
    int thread = nextThread();
    if (thread >= 0) {
      return openMove(open(thread, fork));
    }
    Guards.Expiry expiry = execution.nextExpiry();
    if (expiry == null) {
      return null;
    }
    Level level = open(expiry.thread(), fork);
    level.expiry = expiry;
    level.next = EXPIRE;
    level.lowest = EXPIRE;
    level.worthPostponing = false;
    return level;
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
    return level;
  }

  private Level openMove(Level level) {
    int thread = level.thread;
    level.next = execution.highest(thread);
    level.lowest = execution.lowest(thread);
    Node node = execution.nodes[thread];
    // Without the latest write among its options, no other branch may get far enough to tell.
    level.worthPostponing =
        graph.cell(node.location).order[level.next] < level.oldest
            || (node.family == Op.Family.UPDATE && execution.isBlocked(thread))
            || (postponesAlways
                && node.family != Op.Family.WRITE
                && node.location != 0
                && thread != graph.arbiter);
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
      oldestSource[level.thread] = graph.size;
      depth++;
      return true;
    } else if (choice == EXPIRE) {
      execution.expire(Objects.requireNonNull(level.expiry));
      oldestSource[level.thread] = 0;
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
    if (move == Execution.Move.REDUNDANT && execution.hastyRead != 0) {
      postponeFrom(graph.events[execution.hastyRead]);
    }
    return move == Execution.Move.MADE;
  }

  /**
   * Makes up for the writes that a prune hides. A read since the hasty one may wait for a third
   * thread's write, and then leave the round undisturbed for ever.
   */
  private void postponeFrom(Event hasty) {
    requirePostponing(levels[levelOfEvent[hasty.index]]);
    for (int index = hasty.index + 1; index < graph.size; index++) {
      Event later = graph.events[index];
      if (later.reads()
          && later.thread != hasty.thread
          && anotherRuns(hasty.thread, later.thread)) {
        requirePostponing(levels[levelOfEvent[index]]);
      }
    }
  }

  private boolean anotherRuns(int first, int second) {
    for (int thread = 0; thread < oldestSource.length; thread++) {
      if (thread != first && thread != second && execution.isRunning(thread)) {
        return true;
      }
    }
    return false;
  }

  private void retract(Level level) {
    if (level.choice == EXPIRE) {
      execution.undoExpiry();
    } else if (level.choice != POSTPONE) {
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
