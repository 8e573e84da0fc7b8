package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Op;
import java.util.Arrays;

/**
 * Keeps RC11's relation {@code psc}, over volatile accesses and full fences, free of cycles.
 *
 * <p>The relation includes program order, so a set of predecessors is a clock. Edges from older to
 * newer events are closed into one such clock for each event. Only a stale event has edges to older
 * ones, and so only it can close a cycle: those edges are kept in a short list, and the clocks are
 * brought up to date only when one arrives.
 *
 * <p>Plain accesses do not count as "an access to another location" in the rule {@code po;hb;po},
 * since a compiler may remove them.
 */
final class ScOrder {
  private static final int NEVER = Integer.MAX_VALUE;

  /** What is known of one event. "Latest" is within its thread, and includes the event. */
  private static final class Facts {
    int latestSequential;
    int latestFence;
    int latestAtomic;

    /** The latest earlier atomic event of its thread that is not at its location. */
    int elsewhere;

    /** For a sequential event: what precedes it by edges from older to newer events. */
    final int[] preceding;

    Facts(int threads) {
      preceding = new int[threads];
    }
  }

  /** Edges from one event to each thread's sequential events from an index on. */
  private static final class BackEdge {
    int cause;
    int source;
    final int[] targets;
    boolean followed;

    BackEdge(int threads) {
      targets = new int[threads];
    }
  }

  private final Graph graph;
  private final int threads;
  private Facts[] facts;
  private int known = 1;
  private BackEdge[] edges = {};
  private int edgeCount;

  // Scratch clocks.
  private final int[] direct;
  private final int[] fencesBefore;
  private final int[] reach;
  private final int[] targets;
  private final int[] fenceTargets;

  ScOrder(Graph graph) {
    this.graph = graph;
    threads = graph.threads;
    facts = new Facts[] {new Facts(threads)};
    direct = new int[threads];
    fencesBefore = new int[threads];
    reach = new int[threads];
    targets = new int[threads];
    fenceTargets = new int[threads];
  }

  void forgetFrom(int index) {
    if (known > index) {
      known = index;
      while (edgeCount > 0 && edges[edgeCount - 1].cause >= index) {
        edgeCount--;
      }
    }
  }

  /** Adds the edges of the graph's last event, which is stale, and looks for a cycle. */
  boolean admits(Event stale) {
    learnAll();
    findTargets(graph.cell(stale.location), graph.rank(stale));
    if (stale.sequential && !addEdge(stale, stale.index, targets)) {
      return false;
    }
    for (int thread = 0; graph.fullFences > 0 && thread < threads; thread++) {
      int fence = facts[stale.before[thread]].latestFence;
      if (fence != 0 && !addEdge(stale, fence, fenceTargets)) {
        return false;
      }
    }
    return true;
  }

  private void learnAll() {
    while (known < graph.size) {
      learn(graph.events[known++]);
    }
  }

  // These are for an event that has been learned, or index 0.

  int latestSequential(int index) {
    return facts[index].latestSequential;
  }

  int latestFence(int index) {
    return facts[index].latestFence;
  }

  int latestAtomic(int index) {
    return facts[index].latestAtomic;
  }

  int elsewhere(int index) {
    return facts[index].elsewhere;
  }

  /** All that precedes the next sequential event after this one. Valid until the next call. */
  int[] allPreceding(Event event) {
    learnAll();
    close(latestSequential(event.index));
    return reach;
  }

  /** Where the edges of an access at a stale position, or of the fences before it, would lead. */
  void findAllTargets(Graph.Cell cell, int position, boolean ofFences, int[] found) {
    learnAll();
    findTargets(cell, 2 * position + 1);
    Event.copy(found, ofFences ? fenceTargets : targets);
    for (boolean grown = true; grown; ) {
      grown = false;
      for (int index = 0; index < edgeCount; index++) {
        BackEdge edge = edges[index];
        if (!Event.includes(edge.targets, found) && isReached(graph.events[edge.source], found)) {
          Event.meet(found, edge.targets);
          grown = true;
        }
      }
    }
  }

  /** Whether edges from older to newer events lead from some targets to a sequential event. */
  boolean isReached(Event event, int[] from) {
    return endsIn(from, facts[event.index].preceding);
  }

  private static boolean endsIn(int[] targets, int[] clock) {
    for (int thread = 0; thread < clock.length; thread++) {
      if (clock[thread] >= targets[thread]) {
        return true;
      }
    }
    return false;
  }

  private void learn(Event event) {
    if (event.index == facts.length) {
      facts = Arrays.copyOf(facts, 2 * event.index);
      for (int index = event.index; index < facts.length; index++) {
        facts[index] = new Facts(threads);
      }
    }
    Facts mine = facts[event.index];
    Facts previous = facts[event.previous];
    boolean access = event.location != 0;
    boolean atomic =
        access
            ? !event.plain
            : event.node().type == Op.Type.FENCE && event.node().mode != Mode.PLAIN;
    mine.latestSequential = event.sequential ? event.index : previous.latestSequential;
    mine.latestFence = event.sequential && !access ? event.index : previous.latestFence;
    mine.latestAtomic = atomic ? event.index : previous.latestAtomic;
    boolean sameLocation = access && graph.events[previous.latestAtomic].location == event.location;
    mine.elsewhere = sameLocation ? facts[previous.latestAtomic].elsewhere : previous.latestAtomic;
    if (!event.sequential) {
      return;
    }
    for (int thread = 0; thread < threads; thread++) {
      direct[thread] = 0;
      fencesBefore[thread] = graph.events[event.previous].before[thread];
      mine.preceding[thread] = 0;
    }
    direct[event.thread] = previous.latestSequential;
    if (access) {
      findPredecessorsOfAccess(event);
    } else {
      findPredecessorsOfFence(event);
    }
    for (int thread = 0; thread < threads; thread++) {
      int latest = Math.max(direct[thread], facts[fencesBefore[thread]].latestFence);
      if (latest > mine.preceding[thread]) {
        Event.join(mine.preceding, facts[latest].preceding);
      }
    }
    mine.preceding[event.thread] = event.index;
  }

  private void findPredecessorsOfAccess(Event access) {
    // Program order to another location, happens-before, program order to another location.
    int[] bridge = graph.events[facts[access.index].elsewhere].before;
    for (int thread = 0; thread < threads; thread++) {
      if (thread != access.thread) {
        int start = facts[facts[bridge[thread]].latestAtomic].elsewhere;
        direct[thread] = facts[start].latestSequential;
      }
    }
    // At its own location: happens-before, coherence order and reads-before.
    for (int index = access.previousAtLocation; index != 0; ) {
      Event other = graph.events[index];
      if ((other.sequential || graph.fullFences > 0)
          && (other.happensBefore(access)
              || (access.writes && graph.rank(other) < graph.rank(access)))) {
        if (other.sequential) {
          precede(other);
        }
        if (graph.fullFences > 0) {
          Event.join(fencesBefore, other.before);
        }
      }
      index = other.previousAtLocation;
    }
  }

  private void findPredecessorsOfFence(Event fence) {
    for (int thread = 0; thread < threads; thread++) {
      if (thread != fence.thread) {
        Event seen = graph.events[fence.before[thread]];
        direct[thread] = facts[seen.previous].latestSequential;
        fencesBefore[thread] = seen.index;
      }
    }
    // That covers all that happens before each thread's last such event.
    for (int thread = 0; thread < threads; thread++) {
      int seen = Math.max(1, fence.before[thread]);
      for (int index = graph.last[thread]; index >= seen; index = graph.events[index].previous) {
        Event event = graph.events[index];
        if (index < fence.index && event.location != 0 && graph.cell(event.location).top > 0) {
          relateThroughLocation(event, fence);
        }
      }
    }
  }

  /** Follows an event's edges to others at its location that happen before a fence. */
  private void relateThroughLocation(Event event, Event fence) {
    int rank = graph.rank(event);
    for (int index = graph.cell(event.location).lastEvent; index != 0; ) {
      Event other = graph.events[index];
      if (index != event.index && other.happensBefore(fence)) {
        boolean earlier = rank < graph.rank(other);
        if (earlier) {
          Event.join(fencesBefore, event.before);
        }
        if (event.sequential && ((earlier && other.writes) || event.happensBefore(other))) {
          precede(event);
        }
      }
      index = other.previousAtLocation;
    }
  }

  private void precede(Event event) {
    direct[event.thread] = Math.max(direct[event.thread], event.index);
  }

  /** What a stale event precedes if it is volatile, and what the fences before it precede. */
  private void findTargets(Graph.Cell cell, int rank) {
    Arrays.fill(targets, NEVER);
    Arrays.fill(fenceTargets, NEVER);
    for (int position = rank / 2 + 1; position <= cell.top; position++) {
      Event write = graph.events[cell.order[position]];
      if (write.sequential) {
        target(write, true);
      }
    }
    for (int index = graph.fullFences > 0 ? cell.lastEvent : 0; index != 0; ) {
      Event later = graph.events[index];
      for (int thread = 0; graph.rank(later) > rank && thread < threads; thread++) {
        Event fence = graph.events[facts[graph.last[thread]].latestFence];
        while (later.happensBefore(fence)) {
          target(fence, later.writes);
          fence = graph.events[facts[fence.previous].latestFence];
        }
      }
      index = later.previousAtLocation;
    }
  }

  private void target(Event event, boolean ofAccess) {
    fenceTargets[event.thread] = Math.min(fenceTargets[event.thread], event.index);
    if (ofAccess) {
      targets[event.thread] = Math.min(targets[event.thread], event.index);
    }
  }

  private boolean addEdge(Event cause, int source, int[] ends) {
    close(source);
    if (endsIn(ends, reach)) {
      return false;
    } else if (edgeCount == edges.length) {
      edges = Arrays.copyOf(edges, edgeCount + 1);
      edges[edgeCount] = new BackEdge(threads);
    }
    BackEdge added = edges[edgeCount];
    added.cause = cause.index;
    added.source = source;
    Event.copy(added.targets, ends);
    edgeCount++;
    return true;
  }

  /** Finds all that precedes a sequential event, or is it. */
  private void close(int source) {
    Event.copy(reach, facts[source].preceding);
    for (int index = 0; index < edgeCount; index++) {
      edges[index].followed = false;
    }
    for (boolean grown = true; grown; ) {
      grown = false;
      for (int index = 0; index < edgeCount; index++) {
        BackEdge edge = edges[index];
        if (!edge.followed && endsIn(edge.targets, reach)) {
          Event.join(reach, facts[edge.source].preceding);
          edge.followed = true;
          grown = true;
        }
      }
    }
  }
}
