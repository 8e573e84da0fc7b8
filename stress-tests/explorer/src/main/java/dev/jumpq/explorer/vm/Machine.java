package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.History;
import dev.jumpq.explorer.Limit;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Site;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The automata of one exploration, grown on demand. All workers share one; its lock guards it. */
public final class Machine {
  /** Past this many nodes all edges are forgotten, so memory does not grow with the search. */
  private static final int MOST_NODES = 100_000;

  final Program program;
  final Heap heap = new Heap();
  final Sites sites;

  public final Options options;
  public final Limits limits = new Limits();

  private final BooleanSupplier overdue;
  private final Map<Node, Node> nodes = new HashMap<>();
  private final Countdowns countdowns = new Countdowns(this);
  private boolean forgotEdges;

  // By thread.
  private final BitSet parksUnseen = new BitSet();
  private final BitSet awaitsPermit = new BitSet();

  /** {@code overdue} says when to give up on a thread that computes alone for a long time. */
  public Machine(Program program, Options options, BooleanSupplier overdue) {
    this.program = program;
    this.overdue = overdue;
    this.options = options;
    sites = new Sites(options);
  }

  public Program program() {
    return program;
  }

  boolean outOfTime() {
    return overdue.getAsBoolean();
  }

  public synchronized Node start(int thread) {
    ThreadState state = new ThreadState(thread);
    new Runner(this, state).run();
    state.seal();
    return intern(state);
  }

  /** Where a thread pauses next if its operation returns this value. */
  public Node next(Node node, long value) {
    Node known = node.follow(value);
    return known != null ? known : expand(node, value);
  }

  private synchronized Node expand(Node node, long value) {
    Node target = node.follow(value);
    if (target == null) {
      target = intern(after(node.state, value));
      node.connect(value, target);
    }
    return target;
  }

  /** The sealed state in which a thread next pauses. */
  ThreadState after(ThreadState paused, long value) {
    ThreadState state = new ThreadState(paused);
    new Runner(this, state).resume(value);
    state.seal();
    return state;
  }

  Node intern(ThreadState state) {
    if (nodes.size() == MOST_NODES) {
      nodes.keySet().forEach(Node::disconnect);
      nodes.clear();
      forgotEdges = true;
    }
    Node node = nodes.computeIfAbsent(new Node(state), added -> added);
    if (node.inLoop && state.parksUnseen()) {
      parksUnseen.set(state.thread);
    }
    if (node.type == Op.Type.AWAIT && node.op.location().slot == ThreadPrimitives.PERMIT) {
      awaitsPermit.set(state.thread);
    }
    return node;
  }

  /** Follows a loop whose rounds differ only in the thread's own state. */
  public synchronized Countdowns.Skip skip(Countdowns.Round round) {
    return countdowns.skip(round);
  }

  /** The real object for a call's operation or result, or a stand-in if there is none. */
  public synchronized @Nullable Object export(long ref) {
    if (ref == Ref.NULL) {
      return null;
    }
    Instance object = heap.get(ref);
    return object.host != null ? object.host : new History.Allocated(object.type, object.id);
  }

  public synchronized Set<Site> reachedLocally() {
    return Set.copyOf(sites.reachedLocally);
  }

  /** Adds what the automata left out. Only a finished search can show that a skip lost nothing. */
  public synchronized void noteLimits(boolean searchFinished) {
    if (parksUnseen.intersects(awaitsPermit)) {
      limits.add(
          Limit.Kind.LOOP,
          "a back-off's timed park was left out, though it could use up a later park's permit",
          (Site) null);
    }
    countdowns
        .unproven(searchFinished && !forgotEdges)
        .ifPresent(
            site ->
                limits.add(
                    Limit.Kind.LOOP,
                    "a loop that counts its rounds was explored only near its start and end",
                    site));
  }
}
