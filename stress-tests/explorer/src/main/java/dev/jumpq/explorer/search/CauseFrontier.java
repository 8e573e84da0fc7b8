package dev.jumpq.explorer.search;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of a {@link Frontier} about old reads that may lead to a new write of their location.
 * That decides whether there may be {@link LoadBuffering}, and whether a volatile write can be
 * added {@link Graph#mustSynchronizeLate late}.
 *
 * <p>A new event depends on the graph through its <em>sources</em>: threads, and writes that it
 * reads. A set of them is a mask.
 */
final class CauseFrontier {
  private final Graph graph;
  private final Views views;
  private final Description out;

  /** The latest event of each thread, and then the writes. */
  private final List<Event> sources = new ArrayList<>();

  private final List<Integer> threads = new ArrayList<>();

  /** For each source, the volatile writes that a volatile read of it synchronizes with. */
  private final Views synchronizing;

  private final List<Event> reads = new ArrayList<>();
  private final List<Event> volatileReads = new ArrayList<>();

  /** The location of each of the {@link #reads}. */
  private final List<Frontier.Spot> spots = new ArrayList<>();

  /** The lowest position that a use may take at the location of each volatile read. */
  private final List<Integer> volatileFloors = new ArrayList<>();

  private final LoadBuffering.Paths paths;

  CauseFrontier(Graph graph, Views views, Description out) {
    this.graph = graph;
    this.views = views;
    this.out = out;
    synchronizing = new Views(graph.threads);
    paths = new LoadBuffering.Paths(graph);
  }

  void clear() {
    sources.clear();
    threads.clear();
    synchronizing.clear();
    reads.clear();
    volatileReads.clear();
    spots.clear();
    volatileFloors.clear();
  }

  void addThread(int thread) {
    threads.add(thread);
    addWrite(graph.lastOf(thread), graph.lastOf(thread).before);
  }

  void addWrite(Event write, int[] volatiles) {
    sources.add(write);
    synchronizing.add(volatiles);
  }

  /** Finds the reads of a location that do not happen before all its new writes. */
  void collect(Frontier.Spot spot, Use[] uses, int[][] floors) {
    if ((spot.traits & Use.WRITES) == 0) {
      return;
    }
    int free = spot.lowest;
    while (graph.isTaken(spot.cell, free)) {
      free++;
    }
    boolean internal = uses[spot.first].location().isInternal();
    for (int index = spot.cell.lastEvent; index != 0; ) {
      Event read = graph.events[index];
      int traits = 0;
      for (int use = spot.first; read.reads() && use < spot.end; use++) {
        if (uses[use].has(Use.WRITES) && floors[use][read.thread] < index) {
          traits |= uses[use].traits();
        }
      }
      if (traits != 0 && !read.writes && !internal) {
        reads.add(read);
        spots.add(spot);
      }
      if ((traits & Use.VOLATILE_WRITE) != 0
          && graph.synchronizesWithEarlierWrites(read)
          && graph.events[read.source].position > free) {
        volatileReads.add(read);
        volatileFloors.add(spot.lowest);
      }
      index = read.previousAtLocation;
    }
  }

  /** Returns false if there are too many sources or reads. */
  boolean describe(Use[] uses) {
    if (sources.size() > Long.SIZE || reads.size() > Long.SIZE) {
      return false;
    }
    describeVolatileReads();
    paths.follow(reads);
    out.beginList();
    for (int index = 0; index < reads.size(); index++) {
      out.beginItem();
      describePaths(index, uses);
      out.endItem();
    }
    out.endList();
    return true;
  }

  private void describeVolatileReads() {
    out.beginList();
    for (int index = 0; index < volatileReads.size(); index++) {
      Event read = volatileReads.get(index);
      long led = 0;
      long ledIfVolatile = 0;
      for (int source = 0; source < sources.size(); source++) {
        led |= graph.leadsTo(read, sources.get(source).causes) ? 1L << source : 0;
        ledIfVolatile |= graph.leadsTo(read, synchronizing.get(source)) ? 1L << source : 0;
      }
      out.beginItem();
      out.add(read.location);
      describePosition(read.location, volatileFloors.get(index), graph.events[read.source]);
      out.add(led);
      out.add(ledIfVolatile);
      out.endItem();
    }
    out.endList();
  }

  /** How many positions below a write are still to be had, and how many of them are free. */
  private void describePosition(int location, int from, Event write) {
    int free = 0;
    for (int position = from; position < write.position; position++) {
      free += graph.isTaken(graph.cell(location), position) ? 0 : 1;
    }
    out.add(free);
  }

  private void describePaths(int index, Use[] uses) {
    Event read = reads.get(index);
    long bit = 1L << index;
    long led = 0;
    long ordered = 0;
    long fenced = 0;
    for (int source = 0; source < sources.size(); source++) {
      Event event = sources.get(source);
      boolean isThread = source < threads.size();
      led |= event.causes[read.thread] >= read.index ? 1L << source : 0;
      long reached = isThread ? paths.entered[threads.get(source)] : paths.ordered(event.index);
      ordered |= (reached & bit) != 0 ? 1L << source : 0;
      fenced |= isThread && (paths.fenced[threads.get(source)] & bit) != 0 ? 1L << source : 0;
    }
    out.add(read.location);
    if ((spots.get(index).traits & Use.SEEN_EARLY) != 0) {
      out.add(read.thread);
      out.add(read.node().op.access().id);
    }
    out.add(led);
    out.add(ordered);
    out.add(fenced);
    out.add(views.holding(read));
    for (Use use : uses) {
      // A write follows its thread's previous access to the same location.
      if (use.has(Use.WRITES)
          && !use.has(Use.RELEASES)
          && (paths.entered[use.thread()] & ~paths.fenced[use.thread()] & bit) != 0
          && (paths.orderedAt(use.thread(), graph.cell(use.location().id).lastEvent) & bit) != 0) {
        out.add(use.id() + 1);
      }
    }
    out.add(0);
    Event overwrite = graph.events[read.index + 1];
    boolean overwritten = LoadBuffering.overwrites(graph, read);
    out.add(overwritten ? 1 + Math.max(0, overwrite.position - spots.get(index).lowest) : 0);
  }
}
