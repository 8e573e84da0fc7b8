package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The memory model as its definition states it, checked on a whole execution at once. It uses only
 * program order, reads-from and the order of writes, and nothing that {@link Graph} derived.
 */
final class Axioms {
  private record Edge(Event from, Event to) {}

  private final Graph graph;
  private final List<Event> events;
  private final Map<Integer, List<Event>> accesses = new HashMap<>();
  private final Map<Long, Event> freezes = new HashMap<>();
  private final List<Edge> synchronization = new ArrayList<>();

  /** For each event and thread, that thread's latest event that happens before it or is it. */
  private final int[][] before;

  Axioms(Graph graph) {
    this.graph = graph;
    events = Arrays.asList(graph.events).subList(1, graph.size);
    before = new int[graph.size][graph.threads];
    for (Event event : events) {
      if (event.location != 0) {
        accesses.computeIfAbsent(event.location, location -> new ArrayList<>()).add(event);
      } else if (event.node().type == Op.Type.FREEZE) {
        freezes.put(event.node().op.operand(), event);
      }
    }
    // What one thread alone uses can only be read in program order.
    accesses
        .values()
        .removeIf(
            all ->
                all.stream()
                    .allMatch(
                        event -> event.plain && event.thread == all.get(0).thread && !event.stale));
    events.stream().filter(event -> event.source > 0).forEach(this::synchronize);
    closeHappensBefore();
  }

  int[] before(Event event) {
    return before[event.index];
  }

  boolean hold() {
    return synchronization.stream().noneMatch(edge -> happensBefore(edge.to, edge.from))
        && accesses.values().stream().allMatch(this::areCoherent)
        && volatilesHaveAnOrder();
  }

  private void synchronize(Event read) {
    Event acquirer = read.node().mode.acquires() ? read : fenceAfter(read);
    Event write = graph.events[read.source];
    while (acquirer != null && write.index != 0) {
      Event releaser = writeMode(write).releases() ? write : fenceBefore(write);
      if (releaser != null && releaser.thread != acquirer.thread) {
        synchronization.add(new Edge(releaser, acquirer));
      }
      // Only updates continue a release sequence.
      write = graph.events[Math.max(0, write.source)];
    }
    Event source = graph.events[read.source];
    if (read.node().mode == Mode.VOLATILE && writeMode(source) == Mode.VOLATILE) {
      for (int position = 1; position < source.position; position++) {
        Event earlier = graph.events[graph.cell(read.location).order[position]];
        if (writeMode(earlier) == Mode.VOLATILE && earlier.thread != read.thread) {
          synchronization.add(new Edge(earlier, read));
        }
      }
    }
  }

  private static Mode writeMode(Event write) {
    return write.node().op.writeAccess().mode;
  }

  private static boolean isFence(Event event, Predicate<Mode> wanted) {
    return event.node().type == Op.Type.FENCE
        && event.node().mode != Mode.PLAIN
        && wanted.test(event.node().mode);
  }

  private @Nullable Event fenceBefore(Event write) {
    return latest(write, 0, event -> isFence(event, Mode::releases));
  }

  private @Nullable Event fenceAfter(Event read) {
    return earliest(read, event -> isFence(event, Mode::acquires));
  }

  /** The last event of a kind that precedes one in its thread, from an index on. */
  private @Nullable Event latest(Event end, int from, Predicate<Event> wanted) {
    for (int index = end.previous;
        index != 0 && index >= from;
        index = graph.events[index].previous) {
      if (wanted.test(graph.events[index])) {
        return graph.events[index];
      }
    }
    return null;
  }

  private @Nullable Event earliest(Event start, Predicate<Event> wanted) {
    for (int index = start.index + 1; index <= graph.last[start.thread]; index++) {
      if (graph.events[index].thread == start.thread && wanted.test(graph.events[index])) {
        return graph.events[index];
      }
    }
    return null;
  }

  private void closeHappensBefore() {
    Map<Event, List<Edge>> incoming =
        synchronization.stream().collect(Collectors.groupingBy(Edge::to));
    for (boolean grown = true; grown; ) {
      grown = false;
      for (Event event : events) {
        int[] clock = before[event.previous].clone();
        for (int thread = 0; event.thread == graph.arbiter && thread < graph.arbiter; thread++) {
          clock[thread] = graph.last[thread];
        }
        incoming
            .getOrDefault(event, List.of())
            .forEach(edge -> Event.join(clock, before[edge.from.index]));
        clock[event.thread] = Math.max(clock[event.thread], event.index);
        grown |= !Arrays.equals(clock, before[event.index]);
        before[event.index] = clock;
      }
    }
  }

  private boolean happensBefore(Event first, Event second) {
    return first.index != second.index && before[second.index][first.thread] >= first.index;
  }

  private boolean areCoherent(List<Event> ofOneLocation) {
    for (Event later : ofOneLocation) {
      if (later.reads()
          && later.writes
          && graph.events[later.source].position + 1 != later.position) {
        return false;
      }
      for (Event earlier : ofOneLocation) {
        if (graph.rank(later) < graph.rank(earlier)
            && (happensBefore(earlier, later)
                ? !maySwap(earlier, later)
                : isFrozenFor(earlier, later))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean maySwap(Event first, Event second) {
    return !first.writes
        && !second.writes
        && (first.plain || second.plain)
        && first.thread == second.thread
        && latest(
                second,
                first.index,
                event ->
                    isFence(event, mode -> true) || (event.reads() && event.node().mode.acquires()))
            == null;
  }

  private boolean isFrozenFor(Event write, Event read) {
    return write.writes
        && read.node().op.guards().stream()
            .map(freeze -> freezes.get((long) freeze))
            .anyMatch(
                freeze ->
                    freeze != null && freeze.index < read.index && happensBefore(write, freeze));
  }

  /** RC11's {@code psc} has no cycle. */
  private boolean volatilesHaveAnOrder() {
    List<Event> sequential = events.stream().filter(event -> event.sequential).toList();
    List<Event> all = accesses.values().stream().flatMap(List::stream).toList();
    Map<Event, Event> leaving = new HashMap<>();
    Map<Event, Event> arriving = new HashMap<>();
    for (Event event : sequential) {
      leaving.put(event, earliest(event, other -> isAtomicElsewhere(other, event)));
      arriving.put(event, latest(event, 0, other -> isAtomicElsewhere(other, event)));
    }
    BitSet[] successors = new BitSet[sequential.size()];
    for (int from = 0; from < successors.length; from++) {
      Event first = sequential.get(from);
      Event exit = leaving.get(first);
      successors[from] = new BitSet();
      for (int to = 0; to < successors.length; to++) {
        Event second = sequential.get(to);
        Event entry = arriving.get(second);
        boolean bridged = exit != null && entry != null && happensBefore(exit, entry);
        if (from != to && (bridged || precedes(first, second, all))) {
          successors[from].set(to);
        }
      }
    }
    return isAcyclic(successors);
  }

  /** Plain accesses do not count, since a compiler may remove them. */
  private static boolean isAtomicElsewhere(Event other, Event event) {
    return other.location == 0
        ? isFence(other, mode -> true)
        : !other.plain && other.location != event.location;
  }

  private boolean precedes(Event first, Event second, List<Event> all) {
    if (first.thread == second.thread && first.index < second.index) {
      return true;
    } else if (first.location != 0 && second.location != 0) {
      return first.location == second.location && precedesAtLocation(first, second);
    } else if (first.location != 0) {
      return followedByRelease(first, second)
          || peers(first)
              .anyMatch(other -> precedesAtLocation(first, other) && happensBefore(other, second));
    } else if (second.location != 0) {
      return (second.previous != 0 && happensBefore(first, graph.events[second.previous]))
          || peers(second)
              .anyMatch(other -> happensBefore(first, other) && precedesAtLocation(other, second));
    }
    return happensBefore(first, second)
        || all.stream()
            .filter(one -> happensBefore(first, one))
            .anyMatch(
                one ->
                    peers(one)
                        .anyMatch(
                            other ->
                                graph.rank(one) < graph.rank(other)
                                    && happensBefore(other, second)));
  }

  /** Whether an event that follows an access in its thread happens before a fence. */
  private boolean followedByRelease(Event access, Event fence) {
    return before[fence.index][access.thread] > access.index;
  }

  private Stream<Event> peers(Event access) {
    return accesses.getOrDefault(access.location, List.of()).stream();
  }

  /** Happens-before, the order of writes, and a read before the writes that it did not see. */
  private boolean precedesAtLocation(Event first, Event second) {
    return happensBefore(first, second)
        || (second.writes && graph.rank(first) < graph.rank(second));
  }

  private static boolean isAcyclic(BitSet[] successors) {
    BitSet left = new BitSet();
    left.set(0, successors.length);
    for (boolean shrunk = true; shrunk; ) {
      shrunk = false;
      for (int node = left.length() - 1; node >= 0; node = left.previousSetBit(node - 1)) {
        if (!successors[node].intersects(left)) {
          left.clear(node);
          shrunk = true;
        }
      }
    }
    return left.isEmpty();
  }
}
