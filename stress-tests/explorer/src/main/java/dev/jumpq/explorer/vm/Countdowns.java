package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Skips the middle of a loop whose rounds have no effect and differ only in the thread's own state,
 * such as a count of spins. Afterwards it tries to show that this lost nothing: that each way out
 * of a skipped round leads where the same way out of an explored round did.
 */
public final class Countdowns {
  /** A loop that changes course within this many more rounds is explored round by round. */
  private static final int SHORT_LOOP = 8;

  /** Past this many rounds, counters are extrapolated and nothing is proved. */
  private static final int MOST_ROUNDS = 4_096;

  private static final int LONGEST_WAY_OUT = 200;
  private static final int MOST_PROOF_STEPS = 200_000;

  /** An operation and the value that it returned. */
  public record Move(Op op, long value) {}

  /** Moves that a thread has just made twice, to get from {@code first} to {@code next}. */
  public record Round(Node first, Node next, List<Move> moves) {}

  /**
   * Where a thread gets to if it repeats a round for as long as its code allows.
   *
   * @param node the start of the last round; where it stands now if the loop is short or endless
   */
  public record Skip(Node node, boolean endless) {}

  private final Machine machine;
  private final Map<Round, Skip> skips = new LinkedHashMap<>();
  private int proofSteps;

  Countdowns(Machine machine) {
    this.machine = machine;
  }

  Skip skip(Round round) {
    return skips.computeIfAbsent(round, this::follow);
  }

  private Skip follow(Round round) {
    List<ThreadState> starts = starts(round);
    ThreadState last = starts.get(starts.size() - 1);
    if (starts.size() > MOST_ROUNDS) {
      return extrapolate(round, starts.get(starts.size() - 2), last);
    } else if (repeat(round, last) != null) {
      return new Skip(round.next, true);
    }
    return new Skip(
        starts.size() <= SHORT_LOOP ? round.next : machine.intern(starts.get(starts.size() - 2)),
        false);
  }

  /** The states in which further rounds begin, until one goes otherwise or a state recurs. */
  private List<ThreadState> starts(Round round) {
    List<ThreadState> starts = new ArrayList<>();
    Set<ThreadState> seen = new HashSet<>();
    ThreadState state = round.next.state;
    while (state != null && starts.size() <= MOST_ROUNDS && seen.add(state.timeless())) {
      starts.add(state);
      state = repeat(round, state);
    }
    return starts;
  }

  /** The state after one more round, or null if the round goes otherwise. */
  private @Nullable ThreadState repeat(Round round, ThreadState start) {
    ThreadState state = start;
    for (Move move : round.moves) {
      if (!state.pending.get(0).equals(move.op)) {
        return null;
      }
      state = machine.after(state, move.value);
    }
    return state.pending.get(0).equals(round.next.op) ? state : null;
  }

  /** Bisects for the last round, on the assumption that counters grow evenly towards a limit. */
  private Skip extrapolate(Round round, ThreadState before, ThreadState last) {
    ThreadState lastAlike = last;
    boolean ends = false;
    long low = 0;
    for (long high = 1L << Integer.SIZE; high - low > 1; ) {
      long middle = (low + high) / 2;
      ThreadState probe = new ThreadState(last);
      probe.frame = last.frame().extrapolate(before.frame(), middle);
      probe.seal(); // Or the trial round would run in these frames, and not in a copy.
      if (probe.frame != null && repeat(round, probe) != null) {
        low = middle;
        lastAlike = probe;
      } else {
        high = middle;
        ends |= probe.frame != null;
      }
    }
    return new Skip(ends ? machine.intern(lastAlike) : round.next, !ends);
  }

  /** A loop whose skipped rounds may have hidden something. */
  Optional<Site> unproven(boolean allEdgesKnown) {
    Set<Node> skippedFrom = new HashSet<>();
    List<Round> skipped = new ArrayList<>();
    skips.forEach(
        (round, skip) -> {
          if (skip.endless || !skip.node.equals(round.next)) {
            skippedFrom.add(round.next);
            skipped.add(round);
          }
        });
    return skipped.stream()
        .filter(round -> !allEdgesKnown || !new Proof(round, skippedFrom).holds())
        .map(round -> round.next.op.access().site)
        .findFirst();
  }

  /**
   * Walks each skipped round beside the first explored one. An execution stays consistent without
   * its rounds that have no effect, so the search has shown that round every value that matters.
   */
  private final class Proof {
    private record Pair(Node explored, ThreadState skipped) {}

    private final Round round;
    private final Set<Node> skippedFrom;
    private final List<ThreadState> starts;
    private final Set<ThreadState> inLoop = new HashSet<>();
    private final Set<Pair> compared = new HashSet<>();

    Proof(Round round, Set<Node> skippedFrom) {
      this.round = round;
      this.skippedFrom = skippedFrom;
      starts = starts(round);
      starts.forEach(state -> inLoop.add(state.timeless()));
    }

    boolean holds() {
      // If the loop ends, the search resumed it at the last start but one.

      int skipped = starts.size() - (Objects.requireNonNull(skips.get(round)).endless ? 0 : 2);
      return starts.size() <= MOST_ROUNDS
          && starts.subList(0, skipped).stream()
              .allMatch(state -> agree(round.first, state, 0, true));
    }

    private boolean agree(Node explored, ThreadState skipped, int depth, boolean idle) {
      if (explored.state.resembles(skipped)
          || (depth > 0 && idle && inLoop.contains(skipped.timeless()))
          || (!idle && !compared.add(new Pair(explored, skipped)))) {
        return true;
      } else if (!explored.op.equals(skipped.pending.get(0))
          || (depth > 0 && skippedFrom.contains(explored))
          || depth == LONGEST_WAY_OUT
          || ++proofSteps > MOST_PROOF_STEPS) {
        return false;
      }
      Map<Long, Node> successors = explored.successors();
      for (Map.Entry<Long, Node> edge : successors.entrySet()) {
        boolean stillIdle = idle && !hasEffect(explored.op, edge.getKey());
        if (!agree(edge.getValue(), machine.after(skipped, edge.getKey()), depth + 1, stillIdle)) {
          return false;
        }
      }
      return !successors.isEmpty() || explored.family == Op.Family.END;
    }

    private boolean hasEffect(Op op, long value) {
      return op.hasEffect(value)
          || (op.type() == Op.Type.UNLOCK && !round.first.state.monitors.isEmpty());
    }
  }
}
