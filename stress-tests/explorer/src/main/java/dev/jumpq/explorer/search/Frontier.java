package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes all of a graph that the uses of a {@link Prospect} can depend on, and little else.
 *
 * <p>A later event meets the graph in two ways. It goes to a position of its location, no lower
 * than the <em>floor</em> that its origins set. And what happens before it in the graph is a union
 * of <em>views</em>: those of the threads, and the messages of the writes that may yet be read.
 * Every rule asks whether some event of a kind is in such a union, so it is enough to say which
 * views hold one. Which thread made an event, and when, is left out.
 */
final class Frontier {
  /**
   * A location with its uses, which are those of the group from {@code first} up to {@code end}.
   */
  static final class Spot {
    int first;
    int end;
    int traits;
    Graph.Cell cell = new Graph.Cell();

    /** The lowest position that a use may take. */
    int lowest;

    /** Whether a use may take a position that is no lower. */
    boolean offers(Graph graph, int position) {
      return (traits & Use.LOOKS) != 0 || !graph.isTaken(cell, position);
    }
  }

  private final Execution execution;
  private final Graph graph;
  private final int threads;
  private final Postponements postponements;
  private final KnownStates known;
  private final Description out = new Description();
  private final Views views;
  private final ScFrontier scFrontier;
  private final CauseFrontier causeFrontier;

  /** By the group's sets of origins: what happens before every use with them. */
  private int[][] floors = {};

  private boolean[] floorKnown = {};
  private final List<Spot> spots = new ArrayList<>();
  private int spotCount;

  private Use[] uses = {};
  private int[][] floorOfUse = {};

  /** For each thread, the traits of its uses with no location, and of the others. */
  private final int[] marks;

  private final int[] accesses;

  // Scratch.
  private final int[] base;
  private final int[] volatiles;
  private long[] knowing = new long[16];
  private long[] knowingWrite = new long[16];

  Frontier(Execution execution, Postponements postponements, KnownStates known) {
    this.execution = execution;
    this.postponements = postponements;
    this.known = known;
    graph = execution.graph;
    threads = graph.threads;
    views = new Views(threads);
    scFrontier = new ScFrontier(graph, views, out);
    causeFrontier = new CauseFrontier(graph, views, out);
    marks = new int[threads];
    accesses = new int[threads];
    base = new int[threads];
    volatiles = new int[threads];
  }

  /** Valid until the next call. Null if the state has too many views, stale positions or reads. */
  @Nullable Description describe(KnownStates.Group group) {
    out.clear();
    views.clear();
    causeFrontier.clear();
    int allMarks = sort(group);
    boolean fences = (allMarks & Use.SEQUENTIAL) != 0;
    for (int thread = 0; thread < threads; thread++) {
      if ((marks[thread] | accesses[thread]) != 0 || execution.goesOn(thread)) {
        describeThread(thread);
      }
    }
    List<Spot> used = spots.subList(0, spotCount);
    for (Spot spot : used) {
      describeWrites(spot);
    }
    if (views.overflow()) {
      return null;
    }
    for (Spot spot : used) {
      describeCoherence(spot, fences);
      describeRaces(spot);
      causeFrontier.collect(spot, uses, floorOfUse);
    }
    Histories.describe(graph, views, out);
    if ((allMarks & Use.CLOCK) != 0) {
      execution.guards.timeline(graph.size).describe(execution.nodes, views, out);
    }
    return scFrontier.describe(used, marks, accesses, fences) && causeFrontier.describe(uses)
        ? out
        : null;
  }

  /** Finds the spots and floors of a group, and returns the traits of its marks. */
  private int sort(KnownStates.Group group) {
    uses = group.uses;
    if (floorOfUse.length < uses.length) {
      floorOfUse = new int[2 * uses.length][];
      floors = new int[floorOfUse.length][threads];
      floorKnown = new boolean[floorOfUse.length];
    }
    Arrays.fill(floorKnown, 0, uses.length, false);
    Arrays.fill(marks, 0);
    Arrays.fill(accesses, 0);
    spotCount = 0;
    int allMarks = 0;
    for (int first = 0, end = 0; first < uses.length; first = end) {
      Location location = uses[first].location();
      int traits = 0;
      for (; end < uses.length && uses[end].location().id == location.id; end++) {
        Use use = uses[end];
        traits |= use.traits();
        (location.id == 0 ? marks : accesses)[use.thread()] |=
            use.has(Use.LATEST) ? 0 : use.traits();
      }
      Graph.Cell cell = graph.cell(location.id);
      if (location.id == 0) {
        allMarks = traits;
      } else if (cell.top > 0 || (traits & (Use.WRITES | Use.SEQUENTIAL)) != 0) {
        // Any other location is a constant, and reading it orders nothing.
        out.add(first + 1);
        addSpot(group, first, end, traits, cell);
      }
    }
    out.add(0);
    return allMarks;
  }

  private void addSpot(KnownStates.Group group, int first, int end, int traits, Graph.Cell cell) {
    if (spotCount == spots.size()) {
      spots.add(new Spot());
    }
    Spot spot = spots.get(spotCount++);
    spot.first = first;
    spot.end = end;
    spot.traits = traits;
    spot.cell = cell;
    spot.lowest = cell.top;
    for (int index = first; index < end; index++) {
      Use use = uses[index];
      if (!use.has(Use.LATEST)) {
        int set = group.firstWithOrigins[index];
        if (!floorKnown[set]) {
          floorKnown[set] = true;
          joinOrigins(group.origins[index], false, floors[set]);
        }
        floorOfUse[index] = floors[set];
        if (spot.lowest > 0 && !use.has(Use.MONITOR)) {
          spot.lowest = Math.min(spot.lowest, lowest(use, cell, floors[set]));
        }
      }
    }
  }

  /** Finds what happens before every use with some origins, or else what leads to it. */
  void joinOrigins(long origins, boolean ofCauses, int[] clock) {
    Arrays.fill(clock, 0);
    for (long rest = origins; rest != 0; rest &= rest - 1) {
      int bit = Long.numberOfTrailingZeros(rest);
      Graph.Cell cell = graph.cell(bit < threads ? 0 : known.locationOf(bit));
      Event origin = bit < threads ? graph.lastOf(bit) : graph.events[cell.order[cell.top]];
      Event.join(clock, ofCauses ? origin.causes : bit < threads ? origin.before : origin.message);
    }
  }

  private int lowest(Use use, Graph.Cell cell, int[] before) {
    Event latest = graph.lastOf(use.thread());
    int lowest = 0;
    for (int index = cell.lastEvent; index != 0 && lowest < cell.top; ) {
      Event event = graph.events[index];
      if (before[event.thread] >= index
          && (event.writes
              || use.has(Use.WRITES)
              || !Graph.mayGoBackwards(event, latest, use.has(Use.PLAIN)))) {
        lowest = Math.max(lowest, graph.rank(event) / 2);
      }
      index = event.previousAtLocation;
    }
    return use.has(Use.ALWAYS_SEQUENTIAL) ? scFrontier.lowest(use.thread(), cell, lowest) : lowest;
  }

  private void describeThread(int thread) {
    if (thread == graph.arbiter) {
      return;
    }
    Event latest = graph.lastOf(thread);
    out.add(thread + 1);
    out.add(execution.choices.hasReturnedSpuriouslyInJdk(thread));
    out.add(latest.sequential && latest.writes && latest.reads());
    views.add(latest.before);
    causeFrontier.addThread(thread);
    if ((marks[thread] & Use.ACQUIRES) != 0) {
      Event.join(views.add(latest.before), latest.unacquired);
    }
    out.add(latest.releaseFence != 0);
    if (latest.releaseFence != 0) {
      views.add(graph.events[latest.releaseFence].before);
    }
  }

  /** The writes that a use may see or follow, and the views that their readers gain. */
  private void describeWrites(Spot spot) {
    Graph.Cell cell = spot.cell;
    boolean read = false;
    boolean acquired = false;
    Arrays.fill(base, Integer.MAX_VALUE);
    for (int index = spot.first; cell.top > 0 && index < spot.end; index++) {
      Use use = uses[index];
      if (use.has(Use.READS)) {
        read = true;
        acquired |= use.has(Use.ACQUIRES | Use.WRITES) || (marks[use.thread()] & Use.ACQUIRES) != 0;
        Event.meet(base, floorOfUse[index]);
      }
    }
    Arrays.fill(volatiles, 0);
    int newestVolatile = 0;
    int first = (spot.traits & Use.VOLATILE_READ) != 0 ? 0 : spot.lowest;
    out.beginList();
    for (int position = first; position <= cell.top; position++) {
      Event write = graph.events[cell.order[position]];
      boolean isVolatile = position > 0 && Graph.isVolatileWrite(write);
      if (isVolatile && (spot.traits & Use.VOLATILE_READ) != 0) {
        Event.join(volatiles, write.before);
        newestVolatile = Math.max(newestVolatile, write.index);
      }
      if (position < spot.lowest || !spot.offers(graph, position)) {
        continue;
      }
      out.add(graph.isTaken(cell, position) ? 2 : 1);
      if ((spot.traits & (Use.READS | Use.LATEST)) != 0) {
        out.add(position == 0 ? 0 : write.written ^ uses[spot.first].location().initial);
      }
      int location = uses[spot.first].location().id;
      if ((spot.traits & Use.READS) != 0) {
        out.add(postponements.freshTo(location, write.index));
        out.add(isVolatile ? postponements.freshTo(location, newestVolatile) : 0);
      }
      if ((spot.traits & Use.VOLATILE_READ) != 0) {
        out.add(isVolatile);
      }
      if (position > spot.lowest) {
        out.add(write.effect);
      }
      if ((spot.traits & Use.READS) != 0) {
        describeMessage(
            write, read && (write.index == 0 || write.node().type != Op.Type.LOCK), acquired);
      }
    }
    out.endList();
  }

  /** Each reader has the base anyway, so a write that brings nothing more is no view. */
  private void describeMessage(Event write, boolean read, boolean acquired) {
    boolean brings =
        read
            && !(Event.includes(base, write.causes)
                && Event.includes(base, write.before)
                && Event.includes(base, write.message)
                && Event.includes(base, volatiles));
    boolean same = Arrays.equals(write.message, volatiles);
    boolean synchronizes = brings && !same && !Event.includes(base, volatiles);
    out.add(synchronizes ? 3 : !brings ? 0 : same ? 2 : 1);
    if (brings) {
      causeFrontier.addWrite(write, volatiles);
      if (acquired) {
        Event.join(views.add(base), write.message);
      }
      if (synchronizes) {
        Event.join(views.add(base), volatiles);
      }
    }
  }

  /** For each stale position, the views that rule it out. */
  private void describeCoherence(Spot spot, boolean fences) {
    Graph.Cell cell = spot.cell;
    if (spot.lowest == cell.top) {
      return;
    } else if (knowing.length <= cell.top) {
      knowing = new long[2 * cell.top];
      knowingWrite = new long[2 * cell.top];
    }
    Arrays.fill(knowing, spot.lowest, cell.top + 1, 0);
    for (int index = cell.lastEvent; index != 0; index = graph.events[index].previousAtLocation) {
      Event event = graph.events[index];
      int position = graph.rank(event) / 2;
      if (position > spot.lowest) {
        long holding = views.holding(event);
        knowing[position] |= holding;
        knowingWrite[position] = event.writes ? holding : knowingWrite[position];
      }
    }
    out.add((spot.traits & (Use.PLAIN | Use.GUARDED)) != 0 ? cell.top - spot.lowest : 0);
    long later = 0;
    long laterWrite = 0;
    for (int position = cell.top; position > spot.lowest; position--) {
      later |= knowing[position];
      laterWrite |= knowingWrite[position];
      if (spot.offers(graph, position - 1)) {
        out.add(later);
        out.add(fences ? laterWrite : 0);
      }
      if ((spot.traits & Use.PLAIN) != 0) {
        // A loop that waits on a plain read asks whether it races with this very write.
        out.add(knowingWrite[position]);
      }
      if ((spot.traits & Use.GUARDED) != 0) {
        graph.describeGuarantors(graph.events[cell.order[position]], out);
      }
    }
    for (int index = spot.first; index < spot.end; index++) {
      Use use = uses[index];
      if (use.has(Use.READS) && !use.has(Use.WRITES)) {
        out.add(Math.max(0, lowest(use, cell, graph.lastOf(use.thread()).before) - spot.lowest));
      }
    }
  }

  /** The accesses with which a use may race, and all that the race would be reported with. */
  private void describeRaces(Spot spot) {
    out.beginList();
    boolean mayRace = spot.cell.plainEvents > 0 || (spot.traits & Use.PLAIN) != 0;
    for (int index = mayRace ? spot.cell.lastEvent : 0; index != 0; ) {
      Event event = graph.events[index];
      if (mayRace(spot, event)) {
        Op op = event.node().op;
        out.beginItem();
        out.add((event.writes ? op.writeAccess() : op.access()).id);
        out.add(event.writes);
        out.add(op.privacy() == Op.Privacy.SHARED);
        out.add(op.privacy() == Op.Privacy.ABRIDGED);
        out.add(op.location().holdsReferences() ? 0 : event.writes ? event.written : event.value);
        out.add(views.holding(event));
        if ((spot.traits & Use.GUARDED) != 0) {
          graph.describeGuarantors(event, out);
        }
        out.endItem();
      }
      index = event.previousAtLocation;
    }
    out.endList();
  }

  private boolean mayRace(Spot spot, Event event) {
    for (int index = spot.first; index < spot.end; index++) {
      Use use = uses[index];
      if (!use.has(Use.LATEST)
          && (event.writes || use.has(Use.WRITES))
          && (event.plain || use.has(Use.PLAIN))
          && floorOfUse[index][event.thread] < event.index) {
        return true;
      }
    }
    return false;
  }
}
