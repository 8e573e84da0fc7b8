package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.History;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The automata of one exploration, grown on demand. All workers share one; its lock guards it. */
public final class Machine {
  /** Past this many nodes all edges are forgotten, so memory does not grow with the search. */
  private static final int MOST_NODES = 100_000;

  /** A loop that changes course within this many more rounds is explored round by round. */
  private static final int SHORT_LOOP = 8;

  /** How many operations a loop is followed for before it counts as endless. */
  private static final int PATIENCE = 200_000;

  /** The same, for a loop that has already proved endless from another state. */
  private static final int SPENT_PATIENCE = 500;

  /** An operation and the value that it returned. */
  public record Move(Op op, long value) {}

  /**
   * Where a thread gets to if it repeats a round of moves for as long as its code allows.
   *
   * @param node the start of the last round; where it stands now if the loop is short or endless
   */
  public record Skip(Node node, boolean endless) {}

  private record Round(Node start, List<Move> moves) {}

  final Program program;
  final Heap heap = new Heap();
  final Sites sites;

  /** What the interpreter did not explore in full, such as the values of a random number. */
  final Set<String> limits = new TreeSet<>();

  private final BooleanSupplier overdue;
  private final Map<Node, Node> nodes = new HashMap<>();
  private final Map<Round, Skip> skips = new HashMap<>();
  private final Set<Access> endlessLoops = new HashSet<>();

  /** {@code overdue} says when to give up on a thread that computes alone for a long time. */
  public Machine(Program program, Options options, BooleanSupplier overdue) {
    this.program = program;
    this.overdue = overdue;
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
      ThreadState state = new ThreadState(node.state);
      new Runner(this, state).resume(value);
      target = intern(state);
      node.connect(value, target);
    }
    return target;
  }

  private Node intern(ThreadState state) {
    if (nodes.size() == MOST_NODES) {
      nodes.keySet().forEach(Node::disconnect);
      nodes.clear();
    }
    state.seal();
    return nodes.computeIfAbsent(new Node(state), node -> node);
  }

  /** Follows a loop whose rounds differ only in the thread's own state. */
  public synchronized Skip skip(Node start, List<Move> moves) {
    return skips.computeIfAbsent(new Round(start, moves), this::repeat);
  }

  private Skip repeat(Round round) {
    Access site = round.start.op.access();
    int patience = endlessLoops.contains(site) ? SPENT_PATIENCE : PATIENCE / round.moves.size();
    ThreadState previous = round.start.state;
    ThreadState current = previous;
    for (int rounds = 0; rounds < patience + SHORT_LOOP; rounds++) {
      ThreadState next = new ThreadState(current);
      for (Move move : round.moves) {
        if (!next.pending.get(0).equals(move.op)) {
          return new Skip(rounds <= SHORT_LOOP ? round.start : intern(previous), false);
        }
        new Runner(this, next).resume(move.value);
      }
      next.seal();
      if (next.equals(current)) {
        break;
      }
      previous = current;
      current = next;
    }
    endlessLoops.add(site);
    return new Skip(round.start, true);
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

  public synchronized List<String> limits() {
    return List.copyOf(limits);
  }
}
