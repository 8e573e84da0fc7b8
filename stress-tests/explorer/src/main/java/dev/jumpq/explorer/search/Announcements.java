package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Node;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a {@link Systematic} search has come to. A segment asks here whether the search
 * below it met a write that it could have waited for.
 */
final class Announcements {
  /** Stands for all earlier writes that depend on as much of a thread, or on more. */
  private static final class Write {
    /** The last event of the thread that it depends on. */
    final int cause;

    final @Nullable Write earlier;
    long time;

    Write(int cause, @Nullable Write earlier) {
      this.cause = cause;
      this.earlier = earlier;
    }
  }

  private static final @Nullable Write[] NONE = {};

  private final Graph graph;
  private final Symmetry symmetry;
  private final ObjIntConsumer<int[]> rivals;

  /** Those of the write that is being added. */
  private final int[] causes;

  /** By location and thread. Each list runs back in time, to writes that depend on ever less. */
  private @Nullable Write[][] latest = {};

  private long time;

  /**
   * @param rivals is told of an update that finds its place taken: its causes, and the event that
   *     took the place. No reader can wait for such an update
   */
  Announcements(Graph graph, Symmetry symmetry, ObjIntConsumer<int[]> rivals) {
    this.graph = graph;
    this.symmetry = symmetry;
    this.rivals = rivals;
    causes = new int[graph.threads];
  }

  /** A time that parts the writes so far from those to come. */
  long mark() {
    return ++time;
  }

  /** Adds the write that a thread's next operation makes at a position. */
  void add(int thread, Node write, int position) {
    Event.copy(causes, graph.lastOf(thread).causes);
    add(thread, write.location, write.reads, position);
  }

  /** Adds the writes below a merged state. */
  void addAll(Merger merger, KnownStates.Group group, Prospect prospect) {
    for (int index = 0; index < group.uses.length; index++) {
      Use use = group.uses[index];
      if (use.has(Use.WRITES)) {
        addUse(merger, use, group.origins[index], prospect);
      }
    }
  }

  /** An update of a write that is still to come is left out: it depends on that write. */
  private void addUse(Merger merger, Use use, long origins, Prospect prospect) {
    Graph.Cell cell = graph.cell(use.location().id);
    boolean updates = use.has(Use.READS);
    for (int position = cell.top; position >= 0; position--) {
      if (prospect.mayWrite(use, graph.valueAt(use.location(), position))) {
        merger.findCauses(origins, causes);
        add(use.thread(), use.location().id, updates, position);
      }
      if (!updates
          || graph.events[cell.order[position]].happensBefore(graph.lastOf(use.thread()))) {
        return;
      }
    }
  }

  private void add(int thread, int location, boolean updates, int position) {
    Graph.Cell cell = graph.cell(location);
    if (updates) {
      Event.join(causes, graph.events[cell.order[position]].causes);
    }
    causes[thread] = graph.size;
    symmetry.addHolders(causes);
    if (updates && graph.isTaken(cell, position)) {
      rivals.accept(causes, cell.order[position + 1]);
    } else {
      record(location);
    }
  }

  private void record(int location) {
    for (int thread = 0; thread < causes.length; thread++) {
      if (causes[thread] < graph.last[thread]) {
        @Nullable Write[] lists = listsAt(location);
        Write write = lists[thread];
        while (write != null && write.cause > causes[thread]) {
          write = write.earlier;
        }
        if (write == null || write.cause < causes[thread]) {
          write = new Write(causes[thread], write);
        }
        write.time = time;
        lists[thread] = write;
      }
    }
  }

  private @Nullable Write[] listsAt(int location) {
    if (location >= latest.length) {
      int known = latest.length;
      latest = Arrays.copyOf(latest, 2 * location + 16);
      Arrays.fill(latest, known, latest.length, NONE);
    }
    if (latest[location].length == 0) {
      latest[location] = new Write[graph.threads];
    }
    return latest[location];
  }

  /** Whether a write to the location has come since a head opened, and does not depend on it. */
  boolean couldPrecede(int location, Level head) {
    boolean written = location < latest.length && latest[location].length > 0;
    for (Write write = written ? latest[location][head.thread] : null;
        write != null && write.time >= head.opened;
        write = write.earlier) {
      if (write.cause < head.start) {
        return true;
      }
    }
    return false;
  }
}
