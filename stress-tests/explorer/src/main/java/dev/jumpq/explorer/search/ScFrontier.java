package dev.jumpq.explorer.search;

import java.util.Arrays;
import java.util.List;

/**
 * The part of a {@link Frontier} that decides whether later events close a cycle in {@link
 * ScOrder}.
 *
 * <p>Such a cycle comes into the graph by an <em>entry</em>: the edges of a stale access at some
 * position. It leaves by one of the rules that put an old event before a new one. For each rule,
 * and each thread, view or position that it asks about, this tells the entries that reach it. A set
 * of entries is a mask.
 */
final class ScFrontier {
  private final Graph graph;
  private final ScOrder order;
  private final int threads;
  private final Views views;
  private final Description out;

  /** For each entry and thread, an event from which on it reaches all sequential ones. */
  private final int[][] entries;

  private int entryCount;

  /** No entry reaches an earlier event. */
  private int first;

  // By event: the entries that reach it, those that reach a fence before it, and those that would
  // reach a new fence after it.
  private long[] reaching = {};
  private long[] fenced = {};
  private long[] beforeFence = {};

  // Scratch, by view and by rank.
  private final long[] held = new long[Long.SIZE];
  private long[] ranked = {};
  private long[] rankedFenced = {};

  ScFrontier(Graph graph, Views views, Description out) {
    this.graph = graph;
    this.views = views;
    this.out = out;
    order = graph.scOrder;
    threads = graph.threads;
    entries = new int[Long.SIZE][threads];
  }

  /** Raises the lowest position for a sequential access past the writes that precede its thread. */
  int lowest(int thread, Graph.Cell cell, int coherent) {
    int[] preceding = coherent < cell.top ? order.allPreceding(graph.lastOf(thread)) : null;
    for (int position = cell.top; preceding != null && position > coherent; position--) {
      Event write = graph.events[cell.order[position]];
      if (write.sequential && preceding[write.thread] >= write.index) {
        return position;
      }
    }
    return coherent;
  }

  /**
   * The arrays have the traits of each thread's uses. Returns false if there are too many entries.
   */
  boolean describe(List<Frontier.Spot> spots, int[] marks, int[] accesses, boolean newFences) {
    boolean fences = newFences || graph.fullFences > 0;
    out.add(fences);
    entryCount = 0;
    for (Frontier.Spot spot : spots) {
      for (int position = spot.lowest; position < spot.cell.top; position++) {
        if (entryCount + 2 > Long.SIZE) {
          return false;
        } else if (spot.offers(graph, position) && (spot.traits & Use.SEQUENTIAL) != 0) {
          order.findAllTargets(spot.cell, position, false, entries[entryCount++]);
        }
        if (spot.offers(graph, position) && fences) {
          order.findAllTargets(spot.cell, position, true, entries[entryCount++]);
        }
      }
    }
    if (entryCount > 0) {
      follow(newFences);
      for (int thread = 0; thread < threads; thread++) {
        if ((marks[thread] | accesses[thread]) != 0) {
          describeThread(thread);
        }
      }
      describeViews(newFences);
      for (Frontier.Spot spot : spots) {
        if (newFences || (spot.traits & Use.SEQUENTIAL) != 0) {
          describeLocation(spot, newFences);
        }
      }
    }
    return true;
  }

  private void follow(boolean newFences) {
    if (reaching.length < graph.size) {
      reaching = new long[2 * graph.size];
      fenced = new long[reaching.length];
      beforeFence = new long[reaching.length];
    }
    first = graph.size;
    for (int entry = 0; entry < entryCount; entry++) {
      for (int target : entries[entry]) {
        first = Math.min(first, target);
      }
    }
    Arrays.fill(reaching, 0, first, 0);
    Arrays.fill(fenced, 0, first, 0);
    for (int index = first; index < graph.size; index++) {
      Event event = graph.events[index];
      long mask = event.sequential ? reaching[order.latestSequential(event.previous)] : 0;
      for (int entry = 0; event.sequential && entry < entryCount; entry++) {
        if ((mask & 1L << entry) == 0 && order.isReached(event, entries[entry])) {
          mask |= 1L << entry;
        }
      }
      reaching[index] = mask;
      // Only an event that acquires, or is a fence, has more fences before it than the one before.
      fenced[index] =
          event.barrier == index && graph.fullFences > 0
              ? throughFences(event.before)
              : fenced[event.previous];
    }
    for (int index = 1; newFences && index < graph.size; index++) {
      Event event = graph.events[index];
      beforeFence[index] =
          beforeFence[event.previous]
              | reaching[order.latestSequential(event.previous)]
              | (event.location == 0 ? 0 : throughLocation(event));
    }
  }

  private long throughFences(int[] clock) {
    long mask = 0;
    for (int index : clock) {
      mask |= reaching[order.latestFence(index)];
    }
    return mask;
  }

  /** What precedes any fence that an access happens before, by way of the access's location. */
  private long throughLocation(Event access) {
    Graph.Cell cell = graph.cell(access.location);
    int rank = graph.rank(access);
    long mask = 0;
    for (int index = cell.top > 0 ? cell.lastEvent : 0; index >= first; ) {
      Event other = graph.events[index];
      if ((reaching[index] | fenced[index]) != 0 && index != access.index) {
        boolean earlier = graph.rank(other) < rank;
        mask |= earlier ? fenced[index] : 0;
        mask |= (earlier && access.writes) || other.happensBefore(access) ? reaching[index] : 0;
      }
      index = other.previousAtLocation;
    }
    return mask;
  }

  /** Program order to another location, and then happens-before to a clock. */
  private long bridged(int[] clock) {
    long mask = 0;
    for (int index : clock) {
      mask |= reaching[order.latestSequential(order.elsewhere(order.latestAtomic(index)))];
    }
    return mask;
  }

  /** A bridge may begin or end at a thread's latest atomic event, if the next one is elsewhere. */
  private void describeThread(int thread) {
    int latest = graph.last[thread];
    int elsewhere = order.elsewhere(order.latestAtomic(latest));
    out.add(reaching[order.latestSequential(latest)]);
    out.add(reaching[order.latestSequential(elsewhere)]);
    out.add(bridged(graph.events[elsewhere].before));
    out.add(graph.events[order.latestAtomic(latest)].location);
  }

  private void describeViews(boolean newFences) {
    for (int view = 0; view < views.size(); view++) {
      int[] clock = views.get(view);
      out.add(bridged(clock));
      out.add(throughFences(clock));
      long mask = 0;
      for (int thread = 0; newFences && thread < threads; thread++) {
        mask |= beforeFence[clock[thread]];
      }
      out.add(mask);
    }
  }

  /** What precedes a new access by happens-before at its location, and by the order of writes. */
  private void describeLocation(Frontier.Spot spot, boolean newFences) {
    int ranks = 2 * spot.cell.top + 2;
    if (ranked.length < ranks) {
      ranked = new long[2 * ranks];
      rankedFenced = new long[2 * ranks];
    }
    Arrays.fill(ranked, 0, ranks, 0);
    Arrays.fill(rankedFenced, 0, ranks, 0);
    Arrays.fill(held, 0, views.size(), 0);
    boolean written = (spot.traits & Use.WRITES) != 0;
    for (int index = spot.cell.lastEvent; index >= first; ) {
      Event event = graph.events[index];
      if ((reaching[index] | fenced[index]) != 0) {
        ranked[graph.rank(event)] |= reaching[index] | fenced[index];
        rankedFenced[graph.rank(event)] |= fenced[index];
        for (long rest = views.holding(event); rest != 0; rest &= rest - 1) {
          held[Long.numberOfTrailingZeros(rest)] |= reaching[index] | fenced[index];
        }
      }
      index = event.previousAtLocation;
    }
    for (int view = 0; view < views.size(); view++) {
      if (held[view] != 0) {
        out.add(view + 1);
        out.add(held[view]);
      }
    }
    out.add(0);
    long beforeWrite = 0;
    long beforeRead = 0;
    for (int position = 0; position <= spot.cell.top; position++) {
      beforeWrite |= ranked[2 * position] | ranked[2 * position + 1];
      beforeRead |= rankedFenced[2 * position];
      if (position >= spot.lowest && spot.offers(graph, position)) {
        out.add(written ? beforeWrite : 0);
        out.add(newFences ? beforeRead : 0);
      }
      beforeRead |= rankedFenced[2 * position + 1];
    }
  }
}
