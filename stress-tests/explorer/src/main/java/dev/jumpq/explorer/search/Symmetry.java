package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Op;

/**
 * Keeps one of the executions that differ only by an exchange of alike actors.
 *
 * <p>Until its first segment no actor has done anything that another could see. So whenever the
 * search picks one that has not begun, the actors may be renamed so that it is the one, of all
 * those like it that have not begun, whose first segment is least. Segments are ordered by the
 * newest write that they read, then by each option in turn, and then by the place of their own
 * write. If the least cannot run yet, then none can, and the picked actor is postponed for all.
 */
final class Symmetry {
  private final Graph graph;
  private final Guards guards;
  private final Machine machine;

  /** The first and last event of each thread's first segment, once it has one. */
  private final int[] starts;

  private final int[] ends;

  Symmetry(Execution execution) {
    graph = execution.graph;
    guards = execution.guards;
    machine = execution.machine;
    starts = new int[graph.threads];
    ends = new int[graph.threads];
  }

  /** Whether a thread must let one that is like it begin first. */
  boolean holdsBack(int thread) {
    int earlier = machine.alikeBefore(thread);
    return earlier >= 0 && graph.last[earlier] == 0 && guards.expiries.isEmpty();
  }

  /**
   * Adds to an event's causes the first segments that had to run before its threads could begin.
   */
  void addHolders(int[] causes) {
    for (int thread = graph.threads - 1; thread > 0 && guards.expiries.isEmpty(); thread--) {
      int earlier = machine.alikeBefore(thread);
      if (earlier >= 0 && causes[thread] != 0 && causes[earlier] == 0) {
        causes[earlier] = ends[earlier];
      }
    }
  }

  /** Takes the segment that the graph ends with, and says whether it is in order. */
  boolean admits(int thread, int start) {
    if (graph.events[start].previous != 0 || !guards.expiries.isEmpty()) {
      return true;
    }
    starts[thread] = start;
    ends[thread] = graph.size - 1;
    int earlier = machine.alikeBefore(thread);
    return earlier < 0 || compare(earlier, thread) <= 0;
  }

  private int compare(int first, int second) {
    int order = Integer.compare(newestSource(first), newestSource(second));
    int length = ends[first] - starts[first];
    order = order != 0 ? order : Integer.compare(length, ends[second] - starts[second]);
    for (int offset = 0; order == 0 && offset <= length; offset++) {
      order = Long.compare(option(first, offset), option(second, offset));
    }
    Event one = graph.events[ends[first]];
    Event other = graph.events[ends[second]];
    return order == 0 && one.writes && other.writes && one.location == other.location
        ? Integer.compare(one.position, other.position)
        : order;
  }

  private int newestSource(int thread) {
    int newest = 0;
    for (int index = starts[thread]; index <= ends[thread]; index++) {
      Event event = graph.events[index];
      if (event.reads()) {
        int position = graph.events[event.source].position;
        newest = Math.max(newest, graph.newestSource(event.node(), position, starts[thread]));
      }
    }
    return newest;
  }

  /** What an event chose, in terms that do not depend on its thread. */
  private long option(int thread, int offset) {
    Event event = graph.events[starts[thread] + offset];
    if (event.node().family == Op.Family.CHOICE) {
      return event.written;
    }
    return event.source < starts[thread] ? event.source : Event.NO_SOURCE;
  }
}
