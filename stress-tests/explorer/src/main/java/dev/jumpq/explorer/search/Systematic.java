package dev.jumpq.explorer.search;

import static dev.jumpq.explorer.search.Level.EXPIRE;
import static dev.jumpq.explorer.search.Level.POSTPONE;
import static dev.jumpq.explorer.search.Postponements.maskOf;

import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search that meets each execution graph once.
 *
 * <p>A <em>segment</em> is a thread's events up to its next shared write, or to its end. No other
 * thread can read from the middle of one, so every graph can be built a whole segment at a time.
 * The search picks a thread and tries each <em>course</em> of its segment: each way to choose an
 * option for all its events. One more branch <em>postpones</em> the segment, which must then read
 * at least one newer write.
 *
 * <p>A course is dropped if it blocks, repeats another branch, or completes a round that changes
 * nothing. So a failed spin or CAS retry costs a few steps, and no other thread is searched below
 * it.
 *
 * <p>Postponing is tried only if it can lead somewhere. The <em>usual</em> course, which reads the
 * latest writes, comes first. If it is dropped, the segment is postponed, so that the other threads
 * always run on. If it is kept, it hinders no thread until one comes to write a location that it
 * read. So if any course could read a write that is still to come, then below the usual course some
 * thread comes to write a location that a course reads, without depending on the segment. The
 * segment is postponed only if such a write is among the {@link Announcements}. That argument fails
 * in two cases, which always postpone: a course that lets more time pass than the usual one is
 * dropped, or a course reads on where another worker has the usual one. So where a time-out may run
 * out without holding any other thread back, the usual course lets it.
 *
 * <p>An announced write may itself depend on what its thread reads. Where it then fails to come,
 * the postponed thread is left behind.
 *
 * <p>A volatile read depends on every earlier volatile write of its location, since it synchronizes
 * with them. So it waits for such a write as for its source, unless the write depends on the read.
 *
 * <p>When no thread can go on, each unfinished one gets a <em>closing</em> segment, which keeps
 * only the courses that block or spin on the latest writes. If all have one, that is a hang.
 * Otherwise it is a dead end.
 *
 * <p>The {@link Merger} cuts off a head whose state is like one that has been searched.
 */
final class Systematic {
  private final Execution execution;
  private final Graph graph;
  private final Tally tally;
  private final Tasks tasks;
  private final Postponements postponements;
  private final Announcements announcements;
  private final Symmetry symmetry;
  private final BitSet sleepers;
  private @Nullable Merger merger;
  private final boolean postponesAlways;

  private Level[] levels = {};

  /** For each event, the depth of its segment's first level. */
  private int[] headOfEvent = new int[64];

  private int depth;

  /** The levels above this one are shared with other workers. */
  private int base;

  private boolean descending;

  Systematic(Execution execution, Tally tally, Tasks tasks, BitSet sleepers) {
    this.sleepers = sleepers;
    this.execution = execution;
    this.tally = tally;
    this.tasks = tasks;
    graph = execution.graph;
    postponesAlways = !execution.machine.options.uses(Reduction.NEEDLESS_POSTPONEMENTS);
    postponements = new Postponements(execution.threads);
    symmetry = new Symmetry(execution);
    announcements = new Announcements(graph, symmetry, this::makeRoom);
  }

  /** Merges the states that it comes to from now on. */
  void mergeWith(KnownStates known) {
    merger = merger == null ? new Merger(execution, postponements, known, tally) : merger;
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
      Level level = Objects.requireNonNull(openNext(step.fork()));
      level.reads = step.reads();
      level.mayHang = step.mayHang();
      descending = apply(level, step.choice());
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
          noteEnd();
          descending = false;
        } else {
          descending = tryNextBranch(level);
        }
      } else if (depth == base) {
        checkPathForWrites();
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

  /** The next decision, or null at the end of an execution. */
  private @Nullable Level openNext(Tasks.@Nullable Fork fork) {
    Level last = depth == 0 ? null : levels[depth - 1];
    if (last != null && !last.endsSegment) {
      return openMove(open(last.thread, last.head, last.closing, fork));
    }
    boolean closing = last != null && last.closing;
    Level head = closing ? null : openHead(fork);
    if (head != null) {
      return fork == null && skipsKnownState(head) ? head : openMove(head);
    } else if (!closing && fork == null) {
      tally.noteStandstill();
    }
    if (!closing && !postponements.mayAllHang()) {
      return null;
    }
    for (int thread = closing ? levels[depth - 1].thread + 1 : 0;
        thread < graph.threads;
        thread++) {
      if (execution.isRunning(thread)) {
        return openMove(open(thread, depth, true, fork));
      }
    }
    Guards.Expiry expiry = execution.nextExpiry();
    if (expiry == null) {
      return null;
    }
    tally.noteProgress();
    Level level = open(expiry.thread(), depth, false, fork);
    level.expiry = expiry;
    level.next = EXPIRE;
    level.lowest = EXPIRE;
    return level;
  }

  /**
   * Opens the head of the thread that goes next, if any can. {@link Sleepers} go first. Among them,
   * and among the rest, postponed threads go last, so that one try finds many new writes.
   */
  private @Nullable Level openHead(Tasks.@Nullable Fork fork) {
    int next = -1;
    int nextRank = Integer.MAX_VALUE;
    int movable = 0;
    for (int thread = 0; thread < graph.threads && (nextRank > 0 || movable < 2); thread++) {
      boolean woken = postponements.isWoken(thread);
      if (woken || isReady(thread)) {
        boolean first =
            sleepers.isEmpty() || (sleepers.get(thread) && !execution.isBlocked(thread));
        int rank = (first ? 0 : 2) + (woken ? 1 : 0);
        next = rank < nextRank ? thread : next;
        nextRank = Math.min(rank, nextRank);
        movable++;
      }
    }
    if (next < 0) {
      return null;
    }
    Level head = open(next, depth, false, fork);
    head.alone = movable == 1;
    head.opened = announcements.mark();
    return head;
  }

  private boolean isReady(int thread) {
    return postponements.since[thread] == 0
        && execution.isRunning(thread)
        && !symmetry.holdsBack(thread);
  }

  private Level open(int thread, int head, boolean closing, Tasks.@Nullable Fork fork) {
    if (depth == levels.length) {
      levels = Arrays.copyOf(levels, 2 * depth + 16);
      for (int index = depth; index < levels.length; index++) {
        levels[index] = new Level();
      }
    }
    Level level = levels[depth];
    level.thread = thread;
    level.head = head;
    level.start = head == depth ? graph.size : levels[head].start;
    level.closing = closing;
    level.fork = fork;
    level.worthPostponing = false;
    level.reads = 0;
    level.mayHang = postponements.mayHang[thread];
    level.ledOn = false;
    level.alone = false;
    level.awaits = 0;
    level.known = false;
    if (merger != null && head == depth) {
      level.origins = 1L << thread;
      int dependence = execution.takeDependence();
      if (depth > 0) {
        Level above = levels[levels[depth - 1].head];
        above.dependsOn = Math.min(above.dependsOn, dependence);
      }
      merger.open(level);
    } else if (merger != null) {
      level.origins = merger.originsAfter(levels[depth - 1], graph.lastOf(thread));
    }
    return level;
  }

  /** Leaves a head no branch if its state has been searched, but announces the writes below it. */
  private boolean skipsKnownState(Level head) {
    KnownStates.Group group = merger == null ? null : merger.find(head);
    if (merger == null || group == null) {
      return false;
    }
    announcements.addAll(merger, group, head.prospect);
    head.known = true;
    head.next = -1;
    head.lowest = 0;
    return true;
  }

  private void noteEnd() {
    if (merger != null && depth > 0) {
      merger.noteEnd(levels[levels[depth - 1].head]);
    }
  }

  /** Takes the level at the current depth, which has no more branches. */
  private void finish(Level level) {
    if (merger != null && level.head == depth) {
      level.dependsOn = Math.min(level.dependsOn, execution.takeDependence());
      if (!level.closing && !level.known) {
        merger.keep(level);
      }
      if (depth > 0) {
        merger.passUp(level, levels[depth - 1], levels[levels[depth - 1].head]);
      }
    }
  }

  private Level openMove(Level level) {
    int thread = level.thread;
    Node node = execution.nodes[thread];
    level.highest = execution.highest(thread);
    level.next = level.highest;
    level.lowest = execution.lowest(thread);
    level.runsOut =
        node.type == Op.Type.COMPARE
            && execution.guards.timeline(graph.size).mayRunOutFreely(node.op, level.start);
    if (merger != null) {
      merger.note(levels[level.head], level, node);
    }
    if (level.closing) {
      level.worthPostponing = firstWrite(level) == 0 && execution.isBlocked(thread);
      level.reads = maskOf(node.location);
      level.mayHang = true;
      return level;
    }
    Level head = levels[level.head];
    if (node.reads && thread != graph.arbiter) {
      level.awaits = head.alone ? 0 : node.location;
      head.reads |= maskOf(node.location);
      // Other workers may have the usual course, and they do not know of this read.
      if (postponesAlways
          || (head.fork != null
              && !head.alone
              && level.head != depth
              && !levels[depth - 1].usual)) {
        requirePostponing(head, postponesAlways);
      }
    }
    // What other threads learn of the clock may yet leave it only the option that spins.
    head.mayHang |= node.type == Op.Type.COMPARE;
    if (node.mayPublish && thread != graph.arbiter) {
      announceWrites(level, node);
    }
    return level;
  }

  /** Announces each option that would end the segment with a write, even one that is taken. */
  private void announceWrites(Level level, Node node) {
    for (int position = level.highest; position >= level.lowest; position--) {
      if (isFresh(level, node, position) && writesAt(node, position)) {
        announcements.add(level.thread, node, position);
        if (!node.reads) {
          return;
        }
      }
    }
  }

  /**
   * Only the segment that has taken a write can make room for another update of it. The branch that
   * postpones that segment comes to the other update again.
   */
  private void makeRoom(int[] causes, int update) {
    Level taker = levels[headOfEvent[update]];
    if (!taker.alone && causes[taker.thread] < taker.start) {
      requirePostponing(taker, false);
    }
  }

  private boolean writesAt(Node node, int position) {
    return !node.reads || node.op.writesAfter(graph.valueAt(node.op.location(), position));
  }

  private boolean isFresh(Level level, Node node, int option) {
    int since = postponements.since[level.thread];
    if (since == 0 || (level.head != depth && levels[depth - 1].fresh)) {
      return true;
    }
    return node.reads && option >= 0 && graph.newestSource(node, option, level.start) >= since;
  }

  private int firstWrite(Level level) {
    return level.head == depth ? 0 : levels[depth - 1].firstWrite;
  }

  private void checkForWrites(Level level) {
    if (level.awaits != 0 && announcements.couldPrecede(level.awaits, levels[level.head])) {
      level.awaits = 0;
      requirePostponing(levels[level.head], false);
    }
  }

  /** The levels that are shared never run out of options here, and their branches are wanted. */
  private void checkPathForWrites() {
    for (int index = 0; index < depth; index++) {
      if (levels[index].choice != POSTPONE) {
        checkForWrites(levels[index]);
      }
    }
  }

  private void requirePostponing(Level head, boolean mayHang) {
    if (head.closing) {
      return;
    }
    Tasks.Fork fork = head.fork;
    if (!head.worthPostponing && fork != null && fork.postponed.compareAndSet(false, true)) {
      tasks.add(Tasks.Task.of(fork, POSTPONE));
    }
    head.worthPostponing = true;
    head.mayHang |= mayHang;
  }

  /** Takes the level's next branch, and says whether there was one. */
  private boolean tryNextBranch(Level level) {
    while (level.next >= level.lowest) {
      if (apply(level, level.next--)) {
        return true;
      }
    }
    checkForWrites(level);
    level.awaits = 0;
    if (level.worthPostponing && (!level.alone || !level.ledOn || level.mayHang)) {
      level.worthPostponing = false;
      return apply(level, POSTPONE);
    }
    finish(level);
    return false;
  }

  /** Goes one level down, unless the choice is impossible or its course is dropped. */
  private boolean apply(Level level, int choice) {
    level.choice = choice;
    level.endsSegment = true;
    if (choice == POSTPONE) {
      postponements.set(level.thread, graph.size, level.reads, level.mayHang);
    } else if (choice == EXPIRE) {
      execution.expire(Objects.requireNonNull(level.expiry));
      execution.dependOnAll();
      postponements.set(level.thread, 0, 0, false);
    } else if (!(level.closing ? close(level, choice) : extend(level, choice))) {
      return false;
    } else if (level.endsSegment) {
      levels[level.head].ledOn = true;
      postponements.set(level.thread, 0, 0, false);
    }
    if (graph.lateSynchronizations > 0) {
      execution.dependOnAll();
    }
    depth++;
    return true;
  }

  private boolean extend(Level level, int option) {
    int thread = level.thread;
    Node node = execution.nodes[thread];
    Level previous = level.head == depth ? null : levels[depth - 1];
    boolean usual = option == level.highest;
    level.fresh = isFresh(level, node, option);
    level.usual = usual && (previous == null || previous.usual);
    level.late =
        (node.op.measuresTime() && !usual && !level.runsOut) || (previous != null && previous.late);
    if (!level.fresh && node.mayPublish && writesAt(node, option)) {
      return cutShort(level, node, option);
    }
    Execution.Move move = move(level, option);
    if (move == Execution.Move.IMPOSSIBLE) {
      if (usual) {
        requirePostponing(levels[level.head], true);
      }
      return drop(level);
    }
    Event event = graph.lastOf(thread);
    boolean publishes = event.writes && node.mayPublish;
    level.endsSegment = publishes || !execution.goesOn(thread);
    if (move == Execution.Move.REDUNDANT) {
      execution.undo();
      return drop(level);
    } else if (event.synchronizesLate && !graph.mustSynchronizeLate(event)) {
      // The reads that it synchronizes with wait for it in another branch.
      execution.undo();
      return false;
    } else if (execution.pauses[thread] == Execution.Pause.IDLE) {
      // A closing segment runs the whole round, so it needs the thread to wait before the round.
      requirePostponing(levels[headOfEvent[execution.roundStarts[thread]]], true);
      requirePostponing(levels[level.head], true);
      execution.undo();
      return false;
    } else if (level.endsSegment && !level.fresh) {
      execution.undo();
      return drop(level);
    } else if (level.endsSegment && !symmetry.admits(thread, level.start)) {
      execution.undo();
      execution.dependOnAll();
      return publishes ? cutShort(level, node, option) : drop(level);
    } else if (publishes) {
      postponements.wake(event);
    }
    return true;
  }

  private Execution.Move move(Level level, int option) {
    if (graph.size == headOfEvent.length) {
      headOfEvent = Arrays.copyOf(headOfEvent, 2 * graph.size);
    }
    headOfEvent[graph.size] = level.head;
    Execution.Move move =
        execution.move(level.thread, level.runsOut ? level.lowest - option : option);
    if (merger != null && move != Execution.Move.IMPOSSIBLE) {
      merger.noteMade(levels[level.head], level, graph.lastOf(level.thread));
    }
    return move;
  }

  /**
   * Without the usual course, only postponing lets the other threads run on. And what the usual
   * course fixes about the clock may keep them from the write that a late one waits for.
   */
  private boolean drop(Level level) {
    if (level.usual || level.late) {
      requirePostponing(levels[level.head], false);
    }
    return false;
  }

  /** Drops a course at a write. A closing segment may go on from there, and find that it spins. */
  private boolean cutShort(Level level, Node write, int option) {
    if (mayClose(level, write, option)) {
      requirePostponing(levels[level.head], true);
    }
    return drop(level);
  }

  /**
   * A closing segment writes only within the round that its thread then repeats for ever. Such a
   * round can follow the latest writes, so it needs no stale write.
   */
  private boolean mayClose(Level level, Node node, int option) {
    return !node.mayPublish
        || !(node.op.hasEffect(node.reads ? graph.valueAt(node.op.location(), option) : 0)
            || (option < level.highest && writesAt(node, option)));
  }

  private boolean close(Level level, int option) {
    int thread = level.thread;
    Node node = execution.nodes[thread];
    if (!mayClose(level, node, option)) {
      return false;
    }
    Execution.Move move = move(level, option);
    if (move == Execution.Move.IMPOSSIBLE) {
      return false;
    }
    Event event = graph.lastOf(thread);
    int earlier = firstWrite(level);
    level.firstWrite = earlier == 0 && event.writes && node.mayPublish ? event.index : earlier;
    level.endsSegment = !execution.goesOn(thread);
    int round = execution.roundStarts[thread];
    boolean spins =
        execution.pauses[thread] == Execution.Pause.IDLE
            && round >= level.start
            && (level.firstWrite == 0 || round <= level.firstWrite);
    if (move == Execution.Move.REDUNDANT || (level.endsSegment && !spins)) {
      execution.undo();
      return false;
    }
    return true;
  }

  private void retract(Level level) {
    if (level.endsSegment) {
      postponements.restore(level.thread);
    }
    if (level.choice == EXPIRE) {
      execution.undoExpiry();
    } else if (level.choice != POSTPONE) {
      if (level.endsSegment) {
        postponements.undoWaking(graph.lastOf(level.thread));
      }
      execution.undo();
    }
  }

  /** Turns the highest branches still to be taken into tasks. */
  private void share() {
    checkPathForWrites();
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
      Level above = base == 0 ? null : levels[base - 1];
      Tasks.Fork fork =
          new Tasks.Fork(
              above == null
                  ? Tasks.Task.ROOT
                  : new Tasks.Task(above.fork, above.choice, above.reads, above.mayHang));
      level.fork = fork;
      fork.postponed.set(level.choice == POSTPONE || level.worthPostponing);
      if (level.worthPostponing) {
        tasks.add(Tasks.Task.of(fork, POSTPONE));
      }
      while (level.next >= level.lowest) {
        tasks.add(Tasks.Task.of(fork, level.next--));
      }
    }
  }
}
