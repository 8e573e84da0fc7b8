package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * An execution graph that grows and shrinks like a stack, and is consistent under RC11 unless
 * {@link #lateSynchronizations} says otherwise. An event is added at a <em>position</em> of its
 * location's coherence order: it reads from the write there, or is ordered just after it, or both.
 */
final class Graph {
  /** What the graph knows of one location. */
  static final class Cell {
    /** Write events by position; the first is the initial write. */
    int[] order = new int[4];

    int top;
    int lastEvent;
    int plainEvents;

    /** Writes that are no updates, and so end a release sequence. */
    int stores;
  }

  final int threads;

  /** The thread that starts after all others, or -1. */
  final int arbiter;

  Event[] events = {};

  /** The index of the next event. */
  int size = 1;

  /** Each thread's latest event. */
  final int[] last;

  int fullFences;

  /**
   * By JLS 17.4.4 a volatile write synchronizes with each volatile read of a later volatile write.
   * This counts the writes that were added after such a read. The clocks lack those edges, so only
   * {@link Axioms} can tell whether the graph is consistent.
   */
  int lateSynchronizations;

  private Cell[] cells = {};
  private int[] freezes = {};
  final ScOrder scOrder;

  Graph(int threads, int arbiter) {
    this.threads = threads;
    this.arbiter = arbiter;
    last = new int[threads];
    scOrder = new ScOrder(this);
    grow();
  }

  private void grow() {
    int known = events.length;
    events = Arrays.copyOf(events, Math.max(32, 2 * known));
    for (int index = known; index < events.length; index++) {
      events[index] = new Event(index, threads);
    }
  }

  Cell cell(int location) {
    if (location >= cells.length) {
      int known = cells.length;
      cells = Arrays.copyOf(cells, 2 * location + 16);
      for (int index = known; index < cells.length; index++) {
        cells[index] = new Cell();
      }
    }
    return cells[location];
  }

  Event lastOf(int thread) {
    return events[last[thread]];
  }

  long valueAt(Location location, int position) {
    return position == 0 ? location.initial : events[cell(location.id).order[position]].written;
  }

  long latest(Location location) {
    return valueAt(location, cell(location.id).top);
  }

  /** Orders a location's events: each write comes before its reads, and they before the next. */
  int rank(Event event) {
    return event.writes ? 2 * event.position : 2 * events[event.source].position + 1;
  }

  /** The earliest position that coherence leaves to a thread's next access. */
  int lowest(int thread, Node node) {
    Cell cell = cell(node.location);
    if (cell.top == 0 || thread == arbiter) {
      return cell.top;
    }
    Event latest = lastOf(thread);
    int lowest = 0;
    for (int index = cell.lastEvent; index != 0 && lowest < cell.top; ) {
      Event event = events[index];
      if (event.writes) {
        if (event.happensBefore(latest) || (node.guarded && isGuaranteed(event, node))) {
          lowest = Math.max(lowest, event.position);
        }
      } else if (event.happensBefore(latest)
          && (node.family != Op.Family.READ
              || !mayGoBackwards(event, latest, node.mode == Mode.PLAIN))) {
        lowest = Math.max(lowest, events[event.source].position);
      }
      index = event.previousAtLocation;
    }
    return lowest;
  }

  /** A compiler may swap two reads if one is plain, unless an acquire or a fence parts them. */
  static boolean mayGoBackwards(Event read, Event latest, boolean nextIsPlain) {
    return (read.plain || nextIsPlain)
        && read.thread == latest.thread
        && latest.barrier < read.index;
  }

  /** Whether an access goes through a final field whose constructor saw this event. */
  boolean isGuaranteed(Event event, Node access) {
    return guarantor(event, access) != 0;
  }

  /** The freeze that makes it so, or 0. */
  int guarantor(Event event, Node access) {
    for (int freeze : access.op.guards()) {
      if (freeze < freezes.length && event.happensBefore(events[freezes[freeze]])) {
        return freezes[freeze];
      }
    }
    return 0;
  }

  /** Lists the freezes that an event happens before. */
  void describeGuarantors(Event event, Description out) {
    for (int freeze = 0; freeze < freezes.length; freeze++) {
      if (event.happensBefore(events[freezes[freeze]])) {
        out.add(freeze + 1);
        out.add(events[freezes[freeze]].node().op.privacy() == Op.Privacy.ABRIDGED);
        out.add(events[freezes[freeze]].thread == event.thread);
      }
    }
    out.add(0);
  }

  /** Whether an update has read the write at a position, so that nothing can come between them. */
  boolean isTaken(Cell cell, int position) {
    return position < cell.top && events[cell.order[position + 1]].reads();
  }

  /** Adds a fence, a mark or a choice. */
  Event add(int thread, Node node, long value) {
    Event event = begin(thread, node);
    event.value = value;
    event.effect = node.op.hasEffect(value);
    if (node.type == Op.Type.FENCE) {
      if (node.mode.acquires()) {
        Event.join(event.before, event.unacquired);
      }
      if (node.mode.releases()) {
        event.releaseFence = event.index;
      }
      event.barrier = node.mode == Mode.PLAIN ? event.barrier : event.index;
      event.sequential = node.mode == Mode.VOLATILE;
      fullFences += event.sequential ? 1 : 0;
    } else if (node.type == Op.Type.FREEZE) {
      int freeze = (int) node.op.operand();
      if (freeze >= freezes.length) {
        freezes = Arrays.copyOf(freezes, 2 * freeze);
      }
      freezes[freeze] = event.index;
    } else if (node.type == Op.Type.CALL || node.type == Op.Type.RETURN) {
      event.callMark = event.index;
      event.endedCalls += node.type == Op.Type.RETURN ? 1 : 0;
    } else if (node.type == Op.Type.CLOCK || node.type == Op.Type.ELAPSE) {
      event.moment = event.index;
    }
    return event;
  }

  /**
   * Adds an access.
   *
   * @return false, with nothing added, if volatile accesses and full fences would have no order
   */
  boolean add(int thread, Node node, int position, long found, boolean writes) {
    Cell cell = cell(node.location);
    Event event = begin(thread, node);
    event.previousAtLocation = cell.lastEvent;
    cell.lastEvent = event.index;
    event.stale = position < cell.top;
    event.plain = node.mode == Mode.PLAIN && node.family != Op.Family.UPDATE;
    cell.plainEvents += event.plain ? 1 : 0;
    event.sequential = node.op.isSequential(writes);
    if (node.family != Op.Family.WRITE) {
      read(event, cell, position, found);
    }
    if (writes) {
      write(event, cell, position + 1, found);
    }
    event.orderedUpTo =
        thread == arbiter ? event.previousAtLocation : cell.top == 0 ? 0 : orderedUpTo(event);
    if (event.stale && (event.sequential || fullFences > 0) && !scOrder.admits(event)) {
      removeLast();
      return false;
    }
    return true;
  }

  private int orderedUpTo(Event access) {
    boolean followsAll = true;
    int index = access.previousAtLocation;
    for (; index != 0; index = events[index].previousAtLocation) {
      if (!events[index].happensBefore(access) || access.causes[events[index].thread] < index) {
        followsAll = false;
      } else if (events[index].followsAll()) {
        break;
      }
    }
    return followsAll ? access.previousAtLocation : index;
  }

  private Event begin(int thread, Node node) {
    if (size == events.length) {
      grow();
    }
    Event event = events[size++];
    Event previous = lastOf(thread);
    int[] before = thread == arbiter ? last : previous.before;
    for (int other = 0; other < threads; other++) {
      event.before[other] = before[other];
      event.causes[other] = previous.causes[other];
      event.unacquired[other] = previous.unacquired[other];
    }
    event.before[thread] = event.index;
    event.causes[thread] = event.index;
    last[thread] = event.index;
    event.thread = thread;
    event.setNode(node);
    event.location = node.location;
    event.previous = previous.index;
    event.releaseFence = previous.releaseFence;
    event.barrier = previous.barrier;
    event.callMark = previous.callMark;
    event.endedCalls = previous.endedCalls;
    event.moment = previous.moment;
    event.synchronizesLate = false;
    event.mayBeSeenEarly = false;
    // As in setNode, the test saves a write barrier.
    if (event.spared != null) {
      event.spared = null;
    }
    event.source = Event.NO_SOURCE;
    event.value = 0;
    event.writes = false;
    event.plain = false;
    event.sequential = false;
    event.stale = false;
    event.effect = false;
    return event;
  }

  private void read(Event event, Cell cell, int position, long found) {
    Event source = events[cell.order[position]];
    event.source = source.index;
    event.value = found;
    if (source.index != 0 && source.thread != event.thread) {
      Event.join(event.causes, source.causes);
    }
    acquire(event, event.before, event.unacquired);
    if (event.node().mode.acquires()) {
      event.barrier = event.index;
    }
  }

  /** Adds what a read acquires to one clock, and what it leaves to a fence to another. */
  void acquire(Event read, int[] before, int[] unacquired) {
    Event source = events[read.source];
    if (source.index != 0 && (source.thread != read.thread || source.reads())) {
      Event.join(read.node().mode.acquires() ? before : unacquired, source.message);
    }
    Cell cell = cell(read.location);
    if (cell.stores > 0 && synchronizesWithEarlierWrites(read)) {
      for (int earlier = source.position - 1; earlier > 0; earlier--) {
        Event write = events[cell.order[earlier]];
        if (before[write.thread] < write.index && isVolatileWrite(write)) {
          Event.join(before, write.before);
        }
      }
    }
  }

  boolean synchronizesWithEarlierWrites(Event read) {
    return read.source > 0
        && read.node().mode == Mode.VOLATILE
        && isVolatileWrite(events[read.source]);
  }

  static boolean isVolatileWrite(Event write) {
    return write.node().op.writeAccess().mode == Mode.VOLATILE;
  }

  /**
   * The newest of the writes below an index that a read at a position sees or synchronizes with.
   */
  int newestSource(Node read, int position, int end) {
    Cell cell = cell(read.location);
    int source = cell.order[position];
    int newest = source < end ? source : 0;
    if (cell.stores > 0
        && source > 0
        && read.mode == Mode.VOLATILE
        && isVolatileWrite(events[source])) {
      for (int earlier = position - 1; earlier > 0; earlier--) {
        int write = cell.order[earlier];
        newest = write > newest && write < end && isVolatileWrite(events[write]) ? write : newest;
      }
    }
    return newest;
  }

  /** Whether a write that synchronizes late could not have come before the reads in question. */
  boolean mustSynchronizeLate(Event write) {
    return !anyLaterVolatileRead(write, read -> !leadsTo(read, write.causes));
  }

  /** Whether program order, reads-from and synchronization lead from an event to a clock. */
  boolean leadsTo(Event event, int[] clock) {
    int[] reached = clock.clone();
    for (boolean grown = true; grown && reached[event.thread] < event.index; ) {
      grown = false;
      for (int index : reached) {
        Event end = events[index];
        grown |= !Event.includes(reached, end.before) || !Event.includes(reached, end.causes);
        Event.join(reached, end.before);
        Event.join(reached, end.causes);
      }
    }
    return reached[event.thread] >= event.index;
  }

  private boolean anyLaterVolatileRead(Event write, Predicate<Event> wanted) {
    for (int index = write.previousAtLocation;
        index != 0;
        index = events[index].previousAtLocation) {
      Event read = events[index];
      if (synchronizesWithEarlierWrites(read)
          && events[read.source].position > write.position
          && wanted.test(read)) {
        return true;
      }
    }
    return false;
  }

  private void write(Event event, Cell cell, int position, long found) {
    Op op = event.node().op;
    Mode mode = op.writeAccess().mode;
    event.writes = true;
    event.written = op.written(found);
    cell.stores += event.reads() ? 0 : 1;
    event.effect = op.hasEffect(found);
    int[] released = mode.releases() ? event.before : events[event.releaseFence].before;
    Event.copy(event.message, released);
    if (event.reads()) {
      // An update continues a release sequence.
      Event.join(event.message, events[event.source].message);
    }
    if (++cell.top == cell.order.length) {
      cell.order = Arrays.copyOf(cell.order, 2 * cell.top);
    }
    for (int later = cell.top; later > position; later--) {
      place(cell, cell.order[later - 1], later);
    }
    place(cell, event.index, position);
    if (event.stale && mode == Mode.VOLATILE && anyLaterVolatileRead(event, read -> true)) {
      event.synchronizesLate = true;
      lateSynchronizations++;
    }
  }

  private void place(Cell cell, int write, int position) {
    cell.order[position] = write;
    events[write].position = position;
  }

  Event removeLast() {
    Event event = events[--size];
    last[event.thread] = event.previous;
    scOrder.forgetFrom(size);
    if (event.location != 0) {
      Cell cell = cells[event.location];
      cell.lastEvent = event.previousAtLocation;
      cell.plainEvents -= event.plain ? 1 : 0;
      if (event.writes) {
        for (int later = event.position; later < cell.top; later++) {
          place(cell, cell.order[later + 1], later);
        }
        cell.top--;
        cell.stores -= event.reads() ? 0 : 1;
        lateSynchronizations -= event.synchronizesLate ? 1 : 0;
      }
    } else if (event.sequential) {
      fullFences--;
    } else if (event.node().type == Op.Type.FREEZE) {
      freezes[(int) event.node().op.operand()] = 0;
    }
    return event;
  }
}
