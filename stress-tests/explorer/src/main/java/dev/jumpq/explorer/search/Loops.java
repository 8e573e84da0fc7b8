package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.vm.Countdowns;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a thread that goes round in circles. A <em>round</em> is the thread's events from some
 * start to its latest.
 */
final class Loops {
  private static final int UNDISTURBED_EVENTS = 256;
  private static final int MOST_FED_ROUNDS = 4;
  private static final int MOST_STALE_READS = 3;
  private static final int BUCKETS = 1 << 10;

  /** What a thread's latest events amount to. */
  enum Course {
    PROGRESS,
    /**
     * A round with no effect has led back to the same state. An execution without it is consistent
     * and ends alike, as no other event reads a value from it, and it can only add to
     * happens-before.
     */
    IDLE,
    /** A failed attempt that is idle but for its private writes, and that cannot recur for ever. */
    NEEDLESS,
    /** Two equal rounds with effects. More of them are not explored. */
    PERIODIC,
    /** The loop has met a bound. */
    TOO_LONG
  }

  /**
   * The course of a thread's latest round.
   *
   * @param start the round's first event, and {@code end} its last
   * @param resumeAt where the thread goes on, after so many {@code skipped} rounds like this one
   * @param counted whether rounds that differ in a count are left out
   */
  record Round(Course course, int start, int end, Node resumeAt, long skipped, boolean counted) {
    Round(Course course, int start, int end, Node resumeAt) {
      this(course, start, end, resumeAt, 0, false);
    }
  }

  /**
   * A thread's failed rounds that are kept for as long as the {@link CallPrecedence} rests on them.
   */
  record Spared(Round round, @Nullable Spared earlier) {}

  private final Graph graph;
  private final Machine machine;
  private final Limits limits;
  private final boolean aside;

  /** How many events in the graph may have a given operation, or a given node. */
  private final int[] operations = new int[BUCKETS];

  private int[] nodes = new int[BUCKETS];

  private final Guards guards;
  private final Choices choices;
  private final CallPrecedence precedence;
  private final @Nullable Retries retries;
  private final int mostRounds;
  private final boolean dropsIdleRounds;
  private final boolean skipsCountedRounds;
  private final boolean unrolls;

  Loops(Execution execution, Choices choices) {
    graph = execution.graph;
    machine = execution.machine;
    limits = execution.limits;
    aside = execution.aside;
    guards = execution.guards;
    this.choices = choices;
    precedence = new CallPrecedence(graph);
    mostRounds = machine.options.mostRounds();
    dropsIdleRounds = machine.options.uses(Reduction.IDLE_ROUNDS);
    skipsCountedRounds = dropsIdleRounds && machine.options.uses(Reduction.COUNTED_ROUNDS);
    retries =
        dropsIdleRounds
                && machine.options.uses(Reduction.PRIVATE_OBJECTS)
                && machine.options.uses(Reduction.FAILED_ATTEMPTS)
            ? new Retries(graph, machine)
            : null;
    unrolls = !skipsCountedRounds || !machine.options.uses(Reduction.PRIVATE_OBJECTS);
  }

  void count(Node node, int change) {
    operations[operationBucket(node)] += change;
    if (change > 0 && graph.size > nodes.length / 4) {
      // A crowded table would have a long execution searched from its start at every step.
      nodes = new int[nodes.length * 8];
      for (int index = 1; index < graph.size; index++) {
        Node earlier = graph.events[index].node();
        nodes[earlier.hashCode() & (nodes.length - 1)] += earlier.inLoop ? 1 : 0;
      }
    } else {
      nodes[node.hashCode() & (nodes.length - 1)] += change;
    }
  }

  private static int operationBucket(Node node) {
    return node.opHash & (BUCKETS - 1);
  }

  /** Takes a thread's latest event and where it leads. Null stands for plain progress. */
  @Nullable Round examine(Event latest, Node next) {
    int epoch = guards.epoch();
    Event superseded =
        retries != null && latest.node().inLoop
            ? retries.supersededRead(latest, next, epoch)
            : null;
    if (superseded != null) {
      return new Round(Course.NEEDLESS, superseded.index, latest.previous, next);
    } else if (!next.inLoop || operations[operationBucket(next)] == 0) {
      return null;
    }
    for (Event event = latest;
        dropsIdleRounds && event.index >= epoch && !event.effect;
        event = earlier(event)) {
      if (event.node().equals(next) && isRemovable(event, latest)) {
        return new Round(Course.IDLE, event.index, latest.index, next);
      }
    }
    Retries.Attempt attempt =
        retries == null ? null : retries.needlessAttempt(latest, next, epoch, this::cannotRecur);
    if (attempt != null) {
      return new Round(Course.NEEDLESS, attempt.first().index, attempt.last().index, next);
    }
    int operationCount = operations[operationBucket(next)];
    if (operationCount >= mostRounds
        && (unrolls || next.type == Op.Type.CLOCK)
        && visits(latest, node -> node.opHash == next.opHash) >= mostRounds) {
      return cutOff(next);
    }
    Round counted =
        skipsCountedRounds && operationCount >= 2 ? skipCounted(latest, next, epoch) : null;
    if (counted != null) {
      return counted;
    }
    return dropsIdleRounds && nodes[next.hashCode() & (nodes.length - 1)] >= 2
        ? withEffects(latest, next, epoch)
        : null;
  }

  /** Keeps a failed round if the order of calls rests on it, and says whether it does. */
  boolean spares(Round round, Event latest) {
    boolean needed = ordersCalls(round, latest);
    latest.spared = needed ? new Spared(round, latest.spared) : latest.spared;
    return needed;
  }

  /** A spared round that has taught its thread nothing, now that the latest event is made. */
  @Nullable Round outdone(Event latest) {
    Event previous = earlier(latest);
    if (previous.spared != null && CallPrecedence.keepsToItself(previous)) {
      for (Spared each = previous.spared; each != null; each = each.earlier) {
        if (!ordersCalls(each.round, latest)) {
          return each.round;
        }
      }
      latest.spared = previous.spared;
    }
    return null;
  }

  private boolean ordersCalls(Round round, Event latest) {
    return precedence.restsOn(graph.events[round.start], graph.events[round.end], latest);
  }

  /** An attempt that would fail again and again must stay, so that the hang is found. */
  private boolean cannotRecur(Retries.Attempt attempt) {
    return choices.cannotRecur(attempt.failure())
        || isOvertaken(attempt.first().index, attempt.last());
  }

  private int visits(Event latest, Predicate<Node> counts) {
    int visits = 0;
    for (Event event = latest; event.index != 0; event = earlier(event)) {
      visits += counts.test(event.node()) ? 1 : 0;
    }
    return visits;
  }

  private Round cutOff(Node next) {
    limits.add(Limit.Cause.LOOP, "a loop was cut off after " + mostRounds + " rounds", next);
    return new Round(Course.TOO_LONG, 0, 0, next);
  }

  private Event earlier(Event event) {
    return graph.events[event.previous];
  }

  /**
   * A round with no effect still matters if it lets go of a monitor held at its start, which gives
   * others a turn, if it leaves the thread with a newer reading of the clock, or if it writes and
   * orders calls. One that only reads is {@link #spares spared} once it is overtaken.
   */
  private boolean isRemovable(Event first, Event latest) {
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      Node node = event.node();
      if (event.writes
          && node.mayPublish
          && (precedence.passesOn(event) || precedence.restsOn(first, latest, latest))) {
        return false;
      } else if (node.type == Op.Type.UNLOCK
          ? graph.cell(event.location).order[event.position - 1] < first.index
          : node.type == Op.Type.CLOCK
              && first.node().keepsReading((int) node.op.operand(), machine.symbols)) {
        return false;
      }
    }
    return true;
  }

  /** Handles rounds with no effect that differ only in the thread's own state, such as a count. */
  private @Nullable Round skipCounted(Event latest, Node next, int epoch) {
    for (Event event = latest; event.index >= epoch && !event.effect; event = earlier(event)) {
      if (event.node().opHash == next.opHash
          && event.node().op.equals(next.op)
          && canRepeatForEver(event, latest)
          && isRemovable(event, latest)) {
        List<Countdowns.Move> moves = new ArrayList<>();
        Event twin = event;
        for (Event each = latest; each.index >= event.index; each = earlier(each)) {
          moves.add(new Countdowns.Move(each.node().op, each.value));
          twin = earlier(twin);
        }
        Collections.reverse(moves);
        Countdowns.Skip skip = machine.skip(new Countdowns.Round(twin.node(), next, moves), aside);
        Course course =
            switch (skip.fate()) {
              case CHANGES_COURSE -> Course.PROGRESS;
              case ENDLESS -> Course.IDLE;
              case UNKNOWN -> Course.TOO_LONG;
            };
        return new Round(
            course,
            event.index,
            latest.index,
            skip.node(),
            skip.rounds(),
            course != Course.PROGRESS || skip.rounds() > 0);
      }
    }
    return null;
  }

  /**
   * Whether a round may read the same writes any number of times more. It may if the round before
   * it did. Where reads go backwards, the first of two rounds may have had leave that no later one
   * has, so it takes three.
   */
  private boolean canRepeatForEver(Event first, Event latest) {
    if (!repeats(first, latest, false)) {
      return false;
    }
    Map<Integer, Integer> sources = new HashMap<>();
    boolean goesBackwards = false;
    Event twin = first;
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      twin = earlier(twin);
      if (event.reads() && !event.writes) {
        goesBackwards |=
            sources.merge(event.location, event.source, (old, each) -> old) != event.source;
      }
    }
    return !goesBackwards || repeats(twin, earlier(first), false);
  }

  private @Nullable Round withEffects(Event latest, Node next, int epoch) {
    int visits = 0;
    for (Event event = latest; event.index >= epoch; event = earlier(event)) {
      if (event.node().equals(next)) {
        visits++;
        if (repeats(event, latest, true) && isPeriodic(event, latest, next)) {
          limits.add(
              Limit.Cause.LOOP,
              "a loop that writes as it waits was cut off once its rounds repeated",
              next);
          return new Round(Course.PERIODIC, event.index, latest.index, next);
        }
      }
    }
    return visits < mostRounds || latest.thread == graph.arbiter ? null : cutOff(next);
  }

  /**
   * Whether a round that has just repeated could go on doing so. A round that uses up what another
   * thread wrote, such as permits, gets a few more chances to end.
   */
  private boolean isPeriodic(Event first, Event latest, Node next) {
    Event twin = earlier(first);
    boolean fed = false;
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      fed |= event.source != twin.source && graph.events[event.source].thread != latest.thread;
      twin = earlier(twin);
    }
    return !fed || visits(latest, next::equals) > MOST_FED_ROUNDS;
  }

  /** Whether the round before this one did and saw the same; with effects, in the same states. */
  private boolean repeats(Event first, Event latest, boolean withEffects) {
    Event twin = earlier(first);
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      if (twin.index == 0
          || twin.value != event.value
          || !(withEffects
              ? twin.node().equals(event.node())
              : !twin.effect
                  && (event.writes || twin.source == event.source)
                  && twin.node().op.equals(event.node().op))) {
        return false;
      }
      twin = earlier(twin);
    }
    return true;
  }

  /**
   * Whether a write with an effect has overtaken a read of an idle round. A racy plain read beside
   * stronger ones does not count: whether the loop waits on it shows only at the end.
   */
  boolean isOvertaken(int first, Event latest) {
    boolean raced = false;
    boolean onlyPlain = true;
    for (Event event = latest; event.index >= first; event = earlier(event)) {
      Event write = event.node().op.privacy() == Op.Privacy.SHARED ? overtaker(event) : null;
      if (write != null && !races(event, write, latest)) {
        return true;
      }
      raced |= write != null;
      onlyPlain &= event.plain || !event.reads();
    }
    if (raced && onlyPlain) {
      noteRacyReads(latest.thread, first);
    }
    return raced && onlyPlain;
  }

  /**
   * Whether a plain read is about to go stale once too often, in a loop whose CAS has failed as
   * often. Nothing else ends a retry loop that writes in each round, such as to a new node, and
   * never sees the value that fails its CAS. A loop that does not retry, such as the one in which
   * the JDK's locks wait, ends by itself however stale its plain reads are.
   */
  boolean staysStale(int thread, Node read, int position) {
    Graph.Cell cell = graph.cell(read.location);
    int stale = 0;
    for (int index = position < cell.top ? cell.lastEvent : 0;
        index != 0;
        index = graph.events[index].previousAtLocation) {
      Event event = graph.events[index];
      boolean same = event.thread == thread && event.node().opHash == read.opHash && event.reads();
      stale += same && graph.events[event.source].position < cell.top ? 1 : 0;
    }
    if (stale >= MOST_STALE_READS && failedUpdates(thread) >= MOST_STALE_READS) {
      limits.add(
          Limit.Cause.LOOP,
          "a retry loop's plain read went stale only " + MOST_STALE_READS + " times",
          read);
      return true;
    }
    return false;
  }

  /** How often the program's own CASes have failed in a thread. */
  private int failedUpdates(int thread) {
    int failures = 0;
    for (Event event = graph.lastOf(thread); event.index != 0; event = earlier(event)) {
      Op op = event.node().op;
      failures += op.type() == Op.Type.CAS && !event.writes && !op.location().isInternal() ? 1 : 0;
    }
    return failures;
  }

  /** The last write with an effect that follows the one a read saw. */
  private @Nullable Event overtaker(Event read) {
    Graph.Cell cell = graph.cell(read.location);
    for (int at = cell.top; read.reads() && at > graph.events[read.source].position; at--) {
      if (graph.events[cell.order[at]].effect) {
        return graph.events[cell.order[at]];
      }
    }
    return null;
  }

  private static boolean races(Event read, Event write, Event roundEnd) {
    return read.plain && !read.happensBefore(write) && !write.happensBefore(roundEnd);
  }

  /** Flags the plain reads that only the model's fairness would bring up to date. */
  void noteRacyReads(int thread, int first) {
    for (Event read = graph.lastOf(thread); read.index >= first; read = earlier(read)) {
      // The JDK may rely on HotSpot, which hoists no read out of a loop that has a barrier.
      boolean pinned =
          graph.lastOf(thread).barrier >= first
              && machine.options.trustsJdk()
              && read.node().op.access().inJdk;
      if (read.plain && !pinned && overtaker(read) != null) {
        limits.add(
            Limit.Cause.PLAIN_SPIN,
            "a loop waits on a plain read, which a compiler may hoist out of it",
            read.node());
      }
    }
  }

  /** Whether a thread's recent reads have missed no write of another thread. */
  boolean ranUndisturbed(int thread) {
    Event read = graph.lastOf(thread);
    for (int count = 0; count < UNDISTURBED_EVENTS && read.index != 0; count++) {
      Event write = overtaker(read);
      if (write != null && write.thread != thread) {
        return false;
      }
      read = earlier(read);
    }
    return true;
  }

  /** Whether another round, run now on the latest values, would go exactly as this one did. */
  boolean wouldRepeat(int thread, int first) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.location == 0) {
        continue;
      }
      Location location = event.node().op.location();
      long latest = graph.latest(location);
      boolean readsOwn = event.source >= first && graph.events[event.source].thread == thread;
      if ((event.reads() && !readsOwn && !location.same(event.value, latest))
          || (event.writes && isLastWrite(event) && !location.same(event.written, latest))) {
        return false;
      }
    }
    return true;
  }

  private boolean isLastWrite(Event write) {
    return !writesAt(write.thread, write.index + 1, write.location);
  }

  boolean writesAt(int thread, int first, int location) {
    return anyEvent(thread, first, event -> event.writes && event.location == location);
  }

  boolean anyEvent(int thread, int first, Predicate<Event> wanted) {
    return last(thread, first, wanted) != 0;
  }

  /** The round's last read, or 0. */
  int lastRead(int thread, int first) {
    return last(thread, first, Event::reads);
  }

  /** Whether the round has an event that could not go the same way for ever. */
  boolean isTransient(int thread, int first) {
    return anyEvent(thread, first, choices::cannotRecur);
  }

  private int last(int thread, int first, Predicate<Event> wanted) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (wanted.test(event)) {
        return event.index;
      }
    }
    return 0;
  }
}
