package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.CoverageListener;
import dev.jumpq.explorer.model.Exploration.Link;
import dev.jumpq.explorer.model.Exploration.Race;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.MixedAccesses;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.NumberedSite;
import dev.jumpq.explorer.vm.Op;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one worker notices along the way, apart from how executions end. */
final class Observations {
  /** A set of pairs of sites, cheap enough to ask at every step. */
  private static final class Pairs {
    private BitSet[] rows = {};

    boolean add(NumberedSite first, NumberedSite second) {
      if (first.id >= rows.length) {
        int known = rows.length;
        rows = Arrays.copyOf(rows, 2 * first.id + 16);
        for (int index = known; index < rows.length; index++) {
          rows[index] = new BitSet();
        }
      }
      if (rows[first.id].get(second.id)) {
        return false;
      }
      rows[first.id].set(second.id);
      return true;
    }
  }

  final Set<Site> reached = new HashSet<>();
  final Set<Link> links = new HashSet<>();
  final Set<Race> races = new HashSet<>();

  private final Machine machine;
  private final Limits limits;
  private final @Nullable CoverageListener listener;
  private final BitSet reachedIds = new BitSet();
  private final Pairs buffering = new Pairs();
  private final Pairs linked = new Pairs();
  private final Pairs racing = new Pairs();
  private final Pairs meeting = new Pairs();

  final LoadBuffering loadBuffering = new LoadBuffering();

  Observations(Machine machine) {
    this.machine = machine;
    limits = machine.limits;
    listener = machine.options.coverage();
  }

  void observe(Graph graph, Event event) {
    Node node = event.node();
    if (node.ordered) {
      reach(node.op.access());
      if (event.writes) {
        reach(node.op.writeAccess());
      }
    }
    if (node.type == Op.Type.FENCE) {
      notePartialFence(graph, event);
    }
    if (event.source > 0 && graph.events[event.source].thread != event.thread) {
      Event write = graph.events[event.source];
      link(write.node().op.writeAccess(), node.op.access());
      if (write.releaseFence != 0 && !write.node().op.writeAccess().mode.releases()) {
        link(graph.events[write.releaseFence].node().op.access(), node.op.access());
      }
    }
    if (event.writes && !node.op.location().isInternal()) {
      findLoadBuffering(graph, event);
    }
    Graph.Cell cell = graph.cell(event.location);
    if (cell.plainEvents > 0 && cell.top > 0 && event.thread != graph.arbiter) {
      findRaces(graph, event);
    }
    if (node.op.location().isMixed() && event.thread != graph.arbiter) {
      findConcurrent(graph, event, node.op.location().mixed());
    }
    if (listener != null && event.location != 0 && cell.top > 0 && event.thread != graph.arbiter) {
      findMeetings(graph, event, listener);
    }
  }

  /** What the event itself acquires does not count, since it may owe that to the cell's width. */
  private static void findConcurrent(Graph graph, Event event, MixedAccesses mixed) {
    for (int index = event.previousAtLocation; index != 0; ) {
      Event other = graph.events[index];
      if (!other.happensBefore(graph.events[event.previous])) {
        mixed.noteConcurrent(other.node(), event.node(), other.writes || event.writes);
      }
      index = other.previousAtLocation;
    }
  }

  private void findMeetings(Graph graph, Event event, CoverageListener coverage) {
    for (int index = event.previousAtLocation; index != 0; ) {
      Event other = graph.events[index];
      if (other.thread != event.thread && meeting.add(siteOf(other), siteOf(event))) {
        coverage.met(siteOf(other).site, siteOf(event).site);
      } else if (other.thread == event.thread
          && other.writes
          && siteOf(other).id == siteOf(event).id) {
        return; // That write has met all the earlier events, and a long loop would be quadratic.
      }
      index = other.previousAtLocation;
    }
  }

  private void reach(NumberedSite access) {
    if (reachedIds.get(access.id)) {
      return;
    }
    reachedIds.set(access.id);
    if (access.site.mode() != Mode.PLAIN) {
      reached.add(access.site);
    }
  }

  private void notePartialFence(Graph graph, Event fence) {
    Node node = fence.node();
    if (node.mode == Mode.LOAD_LOAD) {
      limits.add(
          Limit.Cause.PARTIAL_FENCE,
          "loadLoadFence is modelled as an acquire fence; Java promises less",
          node);
    } else if (node.mode == Mode.STORE_STORE && !isJdksReleaseFence(graph, fence)) {
      limits.add(
          Limit.Cause.PARTIAL_FENCE,
          "storeStoreFence is modelled as a release fence; Java promises less",
          node);
    }
  }

  /**
   * Straight after a volatile update no earlier load is left to order, so on HotSpot, which the
   * JDK's own classes may rely on, {@code storeStoreFence} does all that a release fence does.
   */
  private static boolean isJdksReleaseFence(Graph graph, Event fence) {
    Site site = fence.node().op.access().site;
    Event previous = graph.events[fence.previous];
    return site.mode() == Mode.STORE_STORE
        && site.stack().get(0).inJdk()
        && previous.sequential
        && previous.writes
        && previous.reads();
  }

  private void link(NumberedSite write, NumberedSite read) {
    if (linked.add(write, read) && write.site.kind() != Site.SiteType.OTHER) {
      links.add(new Link(write.site, read.site));
    }
  }

  private void findLoadBuffering(Graph graph, Event write) {
    for (int index = write.previousAtLocation; index > write.orderedUpTo; ) {
      Event read = graph.events[index];
      if (loadBuffering.maySee(graph, read, write)
          && buffering.add(read.node().op.access(), siteOf(write))) {
        String what =
            "a read may see a write that it leads to (load buffering), which is searched only in part";
        limits.add(Limit.Cause.LOAD_BUFFERING, what, read.node());
        limits.add(Limit.Cause.LOAD_BUFFERING, what, siteOf(write).site);
      }
      index = read.previousAtLocation;
    }
  }

  private void findRaces(Graph graph, Event event) {
    for (int index = event.previousAtLocation; index > event.orderedUpTo; ) {
      Event other = graph.events[index];
      if ((event.writes || other.writes)
          && (event.plain || other.plain)
          && !other.happensBefore(event)
          && !isGuaranteed(graph, other, event)) {
        noteLimitsOfRace(other, event);
        NumberedSite first = siteOf(other);
        NumberedSite second = siteOf(event);
        if (racing.add(first, second)) {
          races.add(
              first.id < second.id
                  ? new Race(first.site, second.site)
                  : new Race(second.site, first.site));
        }
      }
      index = other.previousAtLocation;
    }
  }

  private boolean isGuaranteed(Graph graph, Event earlier, Event access) {
    Event freeze =
        graph.events[access.node().guarded ? graph.guarantor(earlier, access.node()) : 0];
    if (freeze.index != 0
        && freeze.thread != earlier.thread
        && freeze.node().op.privacy() == Op.Privacy.ABRIDGED) {
      limits.add(
          Limit.Cause.PRIVATE_WRITES,
          "a final field showed a write that its thread may have acquired only after the constructor",
          access.node());
    }
    return freeze.index != 0;
  }

  private void noteLimitsOfRace(Event earlier, Event later) {
    Op op = earlier.node().op;
    if (op.privacy() != Op.Privacy.SHARED) {
      machine.noteRace(op.location());
    }
    if (op.privacy() == Op.Privacy.ABRIDGED) {
      limits.add(
          Limit.Cause.PRIVATE_WRITES,
          "a racy access saw only the last few writes before its object was published",
          later.node());
    }
    if (op.location()
        .couldTear(
            earlier.writes ? earlier.written : earlier.value,
            later.writes ? later.written : later.value)) {
      limits.add(
          Limit.Cause.TEARING,
          "a plain long or double races, and may be seen half written",
          later.node());
    }
  }

  private static NumberedSite siteOf(Event event) {
    return event.writes ? event.node().op.writeAccess() : event.node().op.access();
  }
}
