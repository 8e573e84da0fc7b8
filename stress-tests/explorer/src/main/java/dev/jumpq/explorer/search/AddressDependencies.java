package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.NumberedSite;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Orders an access after the load that gave its thread the object, as every processor does.
 *
 * <p>The interpreter does not track where a reference came from. But a thread can have an object
 * that another thread made only from one of its own loads, so the access gains what all loads of
 * that object have in common. Any other object may have come without a load, and gains nothing.
 */
final class AddressDependencies {
  private final Graph graph;
  private final Machine machine;
  private final Predicate<NumberedSite> orders;
  private final int[] nothing;
  private final Map<Event, int[]> carried = new HashMap<>();

  /** {@code orders} says which loads order what depends on them. */
  AddressDependencies(Graph graph, Machine machine, Predicate<NumberedSite> orders) {
    this.graph = graph;
    this.machine = machine;
    this.orders = orders;
    nothing = new int[graph.threads];
  }

  /** Whether an access is coherent with all that its address orders it after. */
  boolean admit(Event access) {
    if (!machine.isMadeByAnother(access.thread, access.node().op.location())) {
      return true;
    }
    carried.clear();
    int[] clock = throughAddress(access);
    for (int index = graph.cell(access.location).lastEvent; index != 0; ) {
      Event earlier = graph.events[index];
      if (clock[earlier.thread] >= index
          && earlier.thread != access.thread
          && graph.rank(access) < graph.rank(earlier)) {
        return false;
      }
      index = earlier.previousAtLocation;
    }
    return true;
  }

  private int[] throughAddress(Event access) {
    return commonToLoads(access, access.node().op.location().holder());
  }

  /** A store that passes a loaded reference on passes on what came with it. */
  private int[] throughValue(Event write) {
    return commonToLoads(write, write.node().op.location().referent(write.written));
  }

  private int[] commonToLoads(Event user, int object) {
    int[] common = null;
    for (Event load = graph.events[user.previous];
        load.index != 0;
        load = graph.events[load.previous]) {
      if (load.reads() && load.node().op.location().referent(load.value) == object) {
        if (!orders.test(load.node().op.access())
            || (common == null && !machine.isMadeByAnother(user.thread, load.value))) {
          return nothing;
        }
        int[] clock = carriedBy(load);
        common = common == null ? clock.clone() : common;
        for (int thread = 0; thread < clock.length; thread++) {
          common[thread] = Math.min(common[thread], clock[thread]);
        }
      }
    }
    return common == null ? nothing : common;
  }

  private int[] carriedBy(Event load) {
    int[] clock = carried.get(load);
    if (clock == null) {
      // Load buffering can lead back to this load.
      carried.put(load, nothing);
      clock = throughAddress(load).clone();
      Event source = graph.events[load.source];
      if (source.index != 0) {
        Event.join(clock, throughValue(source));
        if (source.thread != load.thread) {
          Event.join(clock, source.message);
        }
      }
      carried.put(load, clock);
    }
    return clock;
  }
}
