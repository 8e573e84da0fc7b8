package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.ThreadPrimitives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Time-outs from a second to an hour. They guard against hangs, so one runs out only when every
 * thread waits: the one that is due first.
 */
final class Guards {
  private static final int MOST_EXPIRIES = 64;

  /**
   * A time-out that has run out, with all that is needed to take that back.
   *
   * @param before the index of the first event after it
   * @param node where its thread stood
   */
  record Expiry(
      int thread,
      int before,
      Node node,
      ClockConstraints.Deadline deadline,
      List<Execution.Pause> pauses,
      List<Integer> roundStarts) {}

  final List<Expiry> expiries = new ArrayList<>();
  final ClockConstraints clock;
  private final Execution execution;
  private final Graph graph;
  private final Machine machine;

  Guards(Execution execution) {
    this.execution = execution;
    graph = execution.graph;
    machine = execution.machine;
    clock = new ClockConstraints(graph, machine.symbols, expiries);
  }

  /** The first event since the last expiry. No round of a loop reaches back past it. */
  int epoch() {
    return expiries.isEmpty() ? 1 : expiries.get(expiries.size() - 1).before;
  }

  /** The timeline of the events below an index. Valid until the next call. */
  ClockConstraints timeline(int end) {
    return clock.below(end);
  }

  /**
   * The time-out that is due first in an execution in which every thread waits, if there is one.
   */
  @Nullable Expiry next() {
    List<Expiry> due = new ArrayList<>();
    for (int thread = 0; thread < execution.threads; thread++) {
      ClockConstraints.Deadline deadline = execution.isUnfinished(thread) ? deadline(thread) : null;
      if (deadline != null) {
        due.add(
            new Expiry(
                thread,
                graph.size,
                execution.nodes[thread],
                deadline,
                List.of(execution.pauses),
                Arrays.stream(execution.roundStarts).boxed().toList()));
      }
    }
    if (due.isEmpty()) {
      return null;
    }
    ClockConstraints timeline = timeline(graph.size);
    due.sort(Comparator.comparingLong(each -> timeline.earliest(each.deadline)));
    Expiry first = due.get(0);
    if (due.size() > 1
        && timeline.earliest(due.get(1).deadline) - timeline.earliest(first.deadline)
            < ThreadPrimitives.GUARD_NANOS) {
      machine.limits.add(
          Limit.Cause.TIME,
          "two time-outs were due together, and ran out in one order only",
          first.node);
    }
    return first;
  }

  /** Whether so many have run out that the execution is to be given up. */
  boolean areExhausted() {
    return expiries.size() == MOST_EXPIRIES;
  }

  private ClockConstraints.@Nullable Deadline deadline(int thread) {
    Node node = execution.nodes[thread];
    if (execution.spins(thread)) {
      return awaited(thread, execution.roundStarts[thread]);
    } else if (execution.pauses[thread] != Execution.Pause.NONE
        || node.type != Op.Type.AWAIT
        || node.op.operand() == 0
        || vainSince(thread) != 0) {
      return null;
    }
    return timeline(graph.size).deadline(thread, node.op.operand());
  }

  /** The first deadline, set before an index, that a thread's measures since then wait for. */
  private ClockConstraints.@Nullable Deadline awaited(int thread, int from) {
    List<ClockConstraints.Deadline> deadlines = new ArrayList<>();
    for (Event event = graph.lastOf(thread);
        event.index >= from;
        event = graph.events[event.previous]) {
      ClockConstraints.Deadline deadline =
          event.node().op.measuresTime()
                  && timeline(graph.size).growsWithRounds(event.node().op, thread, from)
              ? timeline(event.index).guard(event.node().op)
              : null;
      if (deadline != null && deadline.moment() < from) {
        deadlines.add(deadline);
      }
    }
    return deadlines.stream()
        .min(Comparator.comparingLong(each -> timeline(graph.size).earliest(each)))
        .orElse(null);
  }

  /**
   * If the thread's wait has run out before, and nothing has changed or come nearer since: the
   * first event after that. Otherwise 0.
   */
  int vainSince(int thread) {
    int since = 0;
    for (Expiry each : expiries) {
      if (each.thread == thread
          && each.node.equals(execution.nodes[thread])
          && IntStream.range(each.before, graph.size).noneMatch(index -> graph.events[index].effect)
          && awaited(thread, each.before) == null) {
        since = each.before;
      }
    }
    return since;
  }
}
