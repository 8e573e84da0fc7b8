package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.vm.Countdowns;
import dev.jumpq.explorer.vm.Limits;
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
  private static final int MOST_FED_ROUNDS = 4;
  private static final int BUCKETS = 1 << 10;

  /** What a thread's latest events amount to. */
  enum Course {
    PROGRESS,
    /**
     * A round with no effect that cannot recur for ever. An execution without it is consistent and
     * ends alike, as no other event reads a value from it, and it can only add to happens-before.
     */
    FAILED,
    /** A round with no effect that may recur for ever, so that the thread waits. */
    IDLE,
    /** Two equal rounds with effects. More of them are not explored. */
    PERIODIC,
    /** The loop has met a bound. */
    TOO_LONG
  }

  /**
   * The course of a thread's latest round.
   *
   * @param start the round's first event, and {@code end} its last
   * @param basis the first event on which that course rests
   * @param resumeAt where the thread goes on, after so many {@code skipped} rounds like this one
   */
  record Round(Course course, int start, int end, int basis, Node resumeAt, long skipped) {
    Round(Course course, int start, int end, Node resumeAt) {
      this(course, start, end, start, resumeAt, 0);
    }

    Round as(Course other) {
      return new Round(other, start, end, basis, resumeAt, skipped);
    }
  }

  private final Graph graph;
  private final Machine machine;
  private final Limits limits;
  private final boolean aside;

  /** How many events in the graph may have a given operation, or a given node. */
  private final int[] operations = new int[BUCKETS];

  private int[] nodes = new int[BUCKETS];

  private final Guards guards;
  private final Choices choices;
  private final StaleReads staleReads;
  private final CallPrecedence precedence;
  private final @Nullable Retries retries;
  private final int mostRounds;
  private final boolean dropsIdleRounds;
  private final boolean skipsCountedRounds;
  private final boolean unrolls;

  Loops(Execution execution, Choices choices, StaleReads staleReads) {
    graph = execution.graph;
    machine = execution.machine;
    limits = execution.limits;
    aside = execution.aside;
    guards = execution.guards;
    this.choices = choices;
    this.staleReads = staleReads;
    precedence = new CallPrecedence(graph, machine);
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
    CallPrecedence.Spared outdone = precedence.outdone(latest, next);
    if (outdone != null) {
      return new Round(Course.FAILED, outdone.first(), outdone.last(), next);
    }
    Round round = recognise(latest, next);
    if (round == null || !hasFailed(round, latest)) {
      return round;
    }
    boolean spared = precedence.spares(round.start, round.end, latest);
    return round.as(spared ? Course.PROGRESS : Course.FAILED);
  }

  private boolean hasFailed(Round round, Event latest) {
    return switch (round.course) {
      case FAILED -> true;
      case IDLE -> isTransient(round, latest) || staleReads.isOvertaken(round.start, latest);
      case PERIODIC -> isTransient(round, latest);
      case PROGRESS, TOO_LONG -> false;
    };
  }

  /** Whether the round has an event that could not go the same way for ever. */
  private boolean isTransient(Round round, Event latest) {
    return staleReads.anyEvent(
        latest.thread, round.start, event -> choices.cannotRecur(event, round.start));
  }

  private @Nullable Round recognise(Event latest, Node next) {
    // A round that overlaps a spared one is mostly the same round, seen from another start.
    int epoch = Math.max(guards.epoch(), latest.spared == null ? 0 : latest.spared.last() + 1);
    Event superseded =
        retries != null && latest.node().inLoop
            ? retries.supersededRead(latest, next, epoch)
            : null;
    if (superseded != null) {
      return new Round(Course.FAILED, superseded.index, latest.previous, next);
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
      return new Round(Course.FAILED, attempt.first().index, attempt.last().index, next);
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

  /** An attempt that would fail again and again must stay, so that the hang is found. */
  private boolean cannotRecur(Retries.Attempt attempt) {
    return choices.cannotRecur(attempt.failure(), attempt.first().index)
        || staleReads.isOvertaken(attempt.first().index, attempt.last());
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
   * orders calls.
   */
  private boolean isRemovable(Event first, Event latest) {
    for (Event event = latest; event.index >= first.index; event = earlier(event)) {
      Node node = event.node();
      if (node.type == Op.Type.UNLOCK
          ? graph.cell(event.location).order[event.position - 1] < first.index
          : node.type == Op.Type.CLOCK
              && first.node().keepsReading((int) node.op.operand(), machine.symbols)) {
        return false;
      }
    }
    return !precedence.needsWrites(first, latest);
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
        return course == Course.PROGRESS && skip.rounds() == 0
            ? new Round(course, event.index, latest.index, latest.index, next, 0)
            : new Round(course, event.index, latest.index, 0, skip.node(), skip.rounds());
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
          return new Round(Course.PERIODIC, event.index, latest.index, 0, next, 0);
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
}
