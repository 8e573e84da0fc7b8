package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Spares a {@link Systematic} search the states that can go on only as an earlier one did.
 *
 * <p>Once all below a segment's head has been searched, its {@link Prospect} is known, and the
 * {@link Frontier} describes all of the graph that those uses can depend on. Take another graph
 * with the same description. By induction on the steps below, each step has the same options with
 * the same results in both, so it has the same prospect, outcomes and races, and is skipped.
 *
 * <p>What rarely matters is not described. Instead a state is not kept if the search below it
 * {@link Execution#dependOn depended} on such a thing, or found a violation. So each violation is
 * still met in all its executions, of which the plainest is shown.
 */
final class Merger {
  /** Each thread takes one origin. */
  static final int MOST_THREADS = 32;

  // Each segment on the path takes time and memory for every use, so past these nothing is kept.
  private static final int MOST_USES = 1_024;
  private static final int MOST_EVENTS = 2_048;

  /** A description takes about as long as this many moves. */
  private static final int DESCRIPTION_MOVES = 32;

  /**
   * A state is kept once this many moves were made below it, and not below another kept one. The
   * first ones need fewer, so that small programs put the merging to the test too.
   */
  private static final int LEAST_MOVES = 128;

  private static final int KEPT_FOR_EACH_MOVE = 4;

  /** A group this far in debt is passed over. */
  private static final int MOST_DEBT = 16 * DESCRIPTION_MOVES;

  /** It is tried again for this part of the moves that it might have saved. */
  private static final int PART_FOR_TRIALS = 8;

  private static final Use[] NO_USES = {};

  private final Execution execution;
  private final Graph graph;
  private final Postponements postponements;
  private final KnownStates known;
  private final Tally tally;
  private final Frontier frontier;
  private final Description place = new Description();

  /** By location. */
  private Use[][] uses = {};

  private boolean abandoned;

  private long moves;
  private long kept;

  Merger(Execution execution, Postponements postponements, KnownStates known, Tally tally) {
    this.tally = tally;
    this.execution = execution;
    this.postponements = postponements;
    this.known = known;
    graph = execution.graph;
    frontier = new Frontier(execution, postponements, known);
  }

  void open(Level head) {
    head.prospect.clear();
    head.dependsOn = Integer.MAX_VALUE;
    head.movesBefore = moves;
    head.executionsBefore = executions();
    head.group = null;
  }

  private long executions() {
    return Tally.sum(tally.executions, tally.merged);
  }

  /** Notes the operation whose options are about to be tried. */
  void note(Level head, Level level, Node node) {
    moves++;
    if (node.op.location().isMixed()
        || node.type == Op.Type.SETTLE
        || (node.type == Op.Type.COMPARE
            && ClockConstraints.measuresFromStart(node.op, execution.machine.symbols))) {
      execution.dependOnAll();
    }
    int traits = level.thread != graph.arbiter ? Use.traitsOf(node) : node.reads ? Use.LATEST : 0;
    if (traits != 0) {
      add(head, level.thread, node, traits, level.origins);
    }
    if (node.mayPublish) {
      head.prospect.addWrite(level.thread, node.op);
    }
  }

  /** Notes what shows only once one of those options is taken. */
  void noteMade(Level head, Level level, Event event) {
    if (event.mayBeSeenEarly) {
      add(
          head,
          level.thread,
          event.node(),
          Use.traitsOf(event.node()) | Use.SEEN_EARLY,
          level.origins);
    }
  }

  /** Whether an execution has ended, and how, depends on the values at which its threads wait. */
  void noteEnd(Level head) {
    for (int thread = 0; thread < graph.threads; thread++) {
      if (execution.nodes[thread].type.blocks()) {
        add(head, thread, execution.nodes[thread], Use.LATEST, 0);
      }
    }
  }

  private void add(Level head, int thread, Node node, int traits, long origins) {
    int id = abandoned || graph.size > MOST_EVENTS ? MOST_USES : useOf(thread, node, traits).id();
    abandoned = id >= MOST_USES;
    if (!abandoned) {
      head.prospect.add(id, origins);
    }
  }

  private Use useOf(int thread, Node node, int traits) {
    if (node.location >= uses.length) {
      int length = uses.length;
      uses = Arrays.copyOf(uses, 2 * node.location + 16);
      Arrays.fill(uses, length, uses.length, NO_USES);
    }
    Use[] there = uses[node.location];
    for (Use use : there) {
      if (use.traits() == traits && use.thread() == thread) {
        return use;
      }
    }
    uses[node.location] = Arrays.copyOf(there, there.length + 1);
    Use added = known.use(thread, node.op.location(), traits);
    uses[node.location][there.length] = added;
    return added;
  }

  /** The origins that a level's thread has acquired once it has made the level's move. */
  long originsAfter(Level level, Event event) {
    boolean acquiresLatest =
        event.reads() && !event.stale && event.source < level.start && event.node().mode.acquires();
    return level.origins | (acquiresLatest ? known.claimOrigin(event.location) : 0);
  }

  /** Adds what follows a segment to the prospect of its head. The graph ends with that segment. */
  void passUp(Level below, Level last, Level head) {
    head.dependsOn = Math.min(head.dependsOn, below.dependsOn);
    if (abandoned) {
      return;
    } else if (graph.size > last.start) {
      long acquired = originsAfter(last, graph.events[graph.size - 1]);
      long thread = 1L << last.thread;
      for (int index = graph.size - 1; index >= last.start; index--) {
        Event event = graph.events[index];
        if (event.writes && !event.stale) {
          long origin = known.originOf(event.location);
          boolean passesOn =
              index == graph.size - 1 && event.node().op.writeAccess().mode.releases();
          below.prospect.replace(origin, (passesOn ? thread : 0) | (event.reads() ? origin : 0));
        }
      }
      below.prospect.replace(thread, acquired);
    }
    head.prospect.addAll(below.prospect);
  }

  /** The group of an equal state that has been searched, whose prospect the head then takes. */
  KnownStates.@Nullable Group find(Level head) {
    KnownStates.Group group = describePlace() ? known.groupAt(place.view()) : null;
    Description description = group == null || group.credit < -MOST_DEBT ? null : describe(group);
    if (group == null || description == null) {
      return null;
    }
    KnownStates.Searched saved = group.states.get(description.view());
    if (saved == null) {
      head.group = group;
      head.description = description.copy();
      return null;
    }
    moves += DESCRIPTION_MOVES;
    group.credit += saved.moves();
    tally.merged = Tally.sum(tally.merged, saved.executions());
    group.addTo(head.prospect);
    head.prospect.writes = saved.writes();
    return group;
  }

  /** Takes a head all of whose branches have been searched. */
  void keep(Level head) {
    long cost = moves - head.movesBefore;
    KnownStates.Group group = head.group;
    ByteBuffer description = head.description;
    if (abandoned || head.dependsOn < graph.size) {
      return;
    } else if (group == null || !group.covers(head.prospect)) {
      if (cost < Math.min(LEAST_MOVES, kept / KEPT_FOR_EACH_MOVE) || !describePlace()) {
        return;
      }
      group = known.groupFor(place.copy(), head.prospect);
      group.credit += cost / PART_FOR_TRIALS;
      Description anew = group.credit < -MOST_DEBT ? null : describe(group);
      description = anew == null ? null : anew.copy();
    }
    if (description != null) {
      kept++;
      long executions = executions() - head.executionsBefore;
      known.add(
          group, description, new KnownStates.Searched(cost, executions, head.prospect.writes));
      moves = head.movesBefore + Math.min(cost, DESCRIPTION_MOVES);
    }
  }

  /** Finds what surely leads to a use with these origins. */
  void findCauses(long origins, int[] causes) {
    frontier.joinOrigins(origins, true, causes);
  }

  private @Nullable Description describe(KnownStates.Group group) {
    group.credit -= DESCRIPTION_MOVES;
    return frontier.describe(group);
  }

  /** Describes where the threads stand, unless the state is one that is never merged. */
  private boolean describePlace() {
    if (abandoned || graph.lateSynchronizations > 0 || !execution.guards.expiries.isEmpty()) {
      return false;
    }
    place.clear();
    for (int thread = 0; thread < graph.threads; thread++) {
      Node node = execution.nodes[thread];
      if (execution.pauses[thread] != Execution.Pause.NONE || execution.choices.isOnTrial(thread)) {
        return false;
      }
      place.add(node.type == Op.Type.DONE && node.op.text().isEmpty() ? 0 : node.serial);
      place.add(graph.last[thread] == 0);
      postponements.describe(thread, place);
    }
    return true;
  }
}
