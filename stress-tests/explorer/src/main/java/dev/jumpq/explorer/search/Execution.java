package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.Program;
import dev.jumpq.explorer.vm.Symbols;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A graph and the threads that extend it. A thread's possible moves are numbered <em>options</em>:
 * coherence positions for an access, and otherwise 0 for the usual course and -1, -2... for others.
 */
final class Execution {
  private static final int MOST_EVENTS = 50_000;

  /** What became of a move. */
  enum Move {
    /** The model forbids it. Nothing was added. */
    IMPOSSIBLE,
    MADE,
    /** Made, but another execution ends alike without its last round, or its last stale read. */
    REDUNDANT
  }

  /** Why a thread that has not ended takes no more steps. */
  enum Pause {
    NONE,
    IDLE,
    PERIODIC,
    /** It has met a bound. */
    CUT,
    /** Held back for good by a {@link Pauser}. */
    DESCHEDULED
  }

  /** How an execution in which no thread moves has ended. */
  enum Ending {
    COMPLETE,
    EXCEPTION,
    HANG,
    /** Cut by a bound, or a thread could go on and does so in another execution. */
    UNFINISHED
  }

  final Graph graph;
  final Machine machine;
  final boolean aside;
  final Limits limits;
  final int threads;
  final Node[] nodes;
  final Pause[] pauses;

  final int[] roundStarts;
  final Guards guards;
  final ModelRules rules;

  /** Rounds that threads skipped, by the event after which they did. */
  final Map<Integer, Loops.Round> skips = new HashMap<>();

  /** After a {@link Move#REDUNDANT} move: the first event that the other execution differs in. */
  int redundantFrom;

  /** Null but in a search of load buffering. */
  @Nullable Predictions predictions;

  final Choices choices;

  /** The first event that was {@link #dependOn depended on} since that was last asked. */
  private int dependedOn = Integer.MAX_VALUE;

  private final Observations seen;
  private final StaleReads staleReads;
  private final Loops loops;
  private final boolean confirmsReads;

  /**
   * @param aside whether it serves a search beside the systematic one. Such a search keeps rounds
   *     that the systematic one drops, so the bounds that it meets say nothing once that has ended
   */
  Execution(Machine machine, Observations seen, boolean aside) {
    this.aside = aside;
    limits = aside ? machine.limitsAside : machine.limits;
    this.machine = machine;
    this.seen = seen;
    Program program = machine.program();
    threads = program.threads().size();
    graph = new Graph(threads, program.arbitrated() ? threads - 1 : -1);
    nodes = new Node[threads];
    pauses = new Pause[threads];
    for (int thread = 0; thread < threads; thread++) {
      nodes[thread] = machine.start(thread);
      pauses[thread] = Pause.NONE;
    }
    roundStarts = new int[threads];
    guards = new Guards(this);
    rules = new ModelRules(graph, machine);
    choices = new Choices(graph, limits, guards);
    staleReads = new StaleReads(graph, limits, machine.options.trustsJdk());
    loops = new Loops(this, choices, staleReads);
    confirmsReads = machine.options.uses(Reduction.CONFIRMED_READS);
  }

  /** Whether the thread has a next operation and, if it is the arbiter, its turn has come. */
  boolean isRunning(int thread) {
    return goesOn(thread) && (thread != graph.arbiter || actorsAreDone());
  }

  /** The same, for a thread that has just moved. */
  boolean goesOn(int thread) {
    return nodes[thread].family != Op.Family.END && pauses[thread] == Pause.NONE;
  }

  private boolean actorsAreDone() {
    for (int thread = 0; thread < threads; thread++) {
      if (thread != graph.arbiter && nodes[thread].type != Op.Type.DONE) {
        return false;
      }
    }
    return true;
  }

  boolean isBlocked(int thread) {
    Op op = nodes[thread].op;
    return op.type().blocks() && !op.writesAfter(graph.latest(op.location()));
  }

  int highest(int thread) {
    return graph.cell(nodes[thread].location).top;
  }

  int lowest(int thread) {
    Node node = nodes[thread];
    if (node.location != 0) {
      int predictable = predictions == null ? 0 : predictions.choices(thread, node);
      return predictable > 0 ? -predictable : graph.lowest(thread, node);
    }
    return rules.fixes(node) ? 0 : choices.lowest(thread, node);
  }

  Move move(int thread, int option) {
    Node node = nodes[thread];
    if (node.location == 0) {
      choices.add(thread, node, option);
    } else if (predictions != null && option < 0) {
      predictions.add(thread, node, option);
    } else if ((predictions != null && option < graph.lowest(thread, node))
        || !access(thread, node, option)) {
      return Move.IMPOSSIBLE;
    }
    Event event = graph.lastOf(thread);
    seen.observe(graph, event);
    Node next = machine.next(node, event.value);
    nodes[thread] = next;
    if (node.inLoop) {
      loops.count(node, 1);
    }

    if (choices.endsTrial(event, next)) {
      redundantFrom = event.index;
      dependOnAll();
      return Move.REDUNDANT;
    } else if (confirmsReads && confirmsOlderRead(event)) {
      redundantFrom = event.previous;
      return Move.REDUNDANT;
    } else if (endsRedundantRound(event, next)) {
      return Move.REDUNDANT;
    } else if (graph.size >= MOST_EVENTS && isRunning(thread)) {
      limits.add(
          Limit.Cause.LOOP, "an execution was cut off after " + MOST_EVENTS + " steps", next);
      pauses[thread] = Pause.CUT;
      dependOnAll();
    }
    return Move.MADE;
  }

  /**
   * Notes that what the search does rests on the events from an index on, in a way that no {@link
   * Frontier} describes. The states after that index are then not merged.
   */
  void dependOn(int index) {
    dependedOn = Math.min(dependedOn, index);
  }

  void dependOnAll() {
    dependOn(0);
  }

  int takeDependence() {
    int first = dependedOn;
    dependedOn = Integer.MAX_VALUE;
    return first;
  }

  private boolean access(int thread, Node node, int position) {
    if (node.inLoop
        && node.mode == Mode.PLAIN
        && node.family == Op.Family.READ
        && staleReads.staysStale(thread, node, position)) {
      dependOnAll();
      return false;
    }
    boolean writes = node.family == Op.Family.WRITE;
    long found = writes ? 0 : graph.valueAt(node.op.location(), position);
    if (node.family == Op.Family.UPDATE) {
      writes = node.op.writesAfter(found);
      if (node.type == Op.Type.CAS && (Symbols.is(found) || Symbols.is(node.op.expected()))) {
        machine.noteComparison(node, found);
      }
      if (!writes && node.type.blocks()) {
        return false;
      }
    }
    if ((writes && graph.isTaken(graph.cell(node.location), position))
        || !graph.add(thread, node, position, found, writes)) {
      return false;
    } else if (!rules.admit(graph.lastOf(thread))) {
      graph.removeLast();
      dependOnAll();
      return false;
    }
    return true;
  }

  /**
   * Whether an update has found the value that the read just before it got from an older write. The
   * execution in which both read the update's write goes on alike. It is consistent if the read is
   * no stronger than the update, since each edge of the read is then one of the update's. And it
   * loses no synchronization if the newer write carries all that the older one did.
   */
  private boolean confirmsOlderRead(Event update) {
    Event read = graph.events[update.previous];
    if (!update.writes
        || !update.reads()
        || read.location != update.location
        || read.node().family != Op.Family.READ
        || read.source == update.source
        || read.value != update.value
        || read.index < guards.epoch()
        || (read.node().mode.acquires() && !update.node().mode.acquires())
        || (read.sequential && !update.sequential)) {
      return false;
    }
    Event older = graph.events[read.source];
    Event newer = graph.events[update.source];
    return older.index == 0
        || (Event.includes(newer.message, older.message)
            && (!Graph.isVolatileWrite(older) || Graph.isVolatileWrite(newer)));
  }

  private boolean endsRedundantRound(Event latest, Node next) {
    Loops.Round round = loops.examine(latest, next);
    if (round == null) {
      return false;
    }
    int thread = latest.thread;
    nodes[thread] = round.resumeAt();
    if (round.skipped() > 0) {
      skips.put(latest.index, round);
    }
    dependOn(round.basis());
    switch (round.course()) {
      case PROGRESS -> {}
      case FAILED -> redundantFrom = round.start();
      case TOO_LONG -> pauses[thread] = Pause.CUT;
      case IDLE, PERIODIC -> {
        roundStarts[thread] = round.start();
        pauses[thread] = round.course() == Loops.Course.IDLE ? Pause.IDLE : Pause.PERIODIC;
      }
    }
    return round.course() == Loops.Course.FAILED;
  }

  /** The guard that runs out now, in an execution in which no thread moves; null if none does. */
  Guards.@Nullable Expiry nextExpiry() {
    return ending() != Ending.HANG || guards.areExhausted() ? null : guards.next();
  }

  /** Lets a guard run out. Every thread that spins looks again, since the others will now move. */
  void expire(Guards.Expiry expiry) {
    guards.expiries.add(expiry);
    if (!spins(expiry.thread())) {
      nodes[expiry.thread()] = machine.next(expiry.node(), 0);
    }
    for (int thread = 0; thread < threads; thread++) {
      if (spins(thread)) {
        resume(thread);
      }
    }
  }

  /** Lets the next guard run out, and says whether there was one. */
  boolean expireNext() {
    Guards.Expiry expiry = nextExpiry();
    if (expiry != null) {
      expire(expiry);
    }
    return expiry != null;
  }

  void undoExpiry() {
    Guards.Expiry expiry = guards.expiries.remove(guards.expiries.size() - 1);
    nodes[expiry.thread()] = expiry.node();
    Arrays.setAll(pauses, expiry.pauses()::get);
    Arrays.setAll(roundStarts, expiry.roundStarts()::get);
  }

  void undo() {
    Event event = graph.removeLast();
    Node node = event.node();
    nodes[event.thread] = node;
    resume(event.thread);
    guards.clock.forgetFrom(event.index);
    if (node.inLoop) {
      loops.count(node, -1);
    }
    if (node.family == Op.Family.CHOICE) {
      choices.remove(event);
    }
    if (predictions != null) {
      predictions.remove(event);
    }
    if (!skips.isEmpty()) {
      skips.remove(event.index);
    }
  }

  void rewind() {
    while (graph.size > 1 || !guards.expiries.isEmpty()) {
      if (!guards.expiries.isEmpty() && guards.epoch() == graph.size) {
        undoExpiry();
      } else {
        undo();
      }
    }
    for (int thread = 0; thread < threads; thread++) {
      resume(thread);
    }
  }

  boolean canMove(int thread) {
    return (isRunning(thread) || canWake(thread)) && !isBlocked(thread);
  }

  void resume(int thread) {
    if (pauses[thread] != Pause.NONE) {
      pauses[thread] = Pause.NONE;
    }
  }

  /** Whether a thread waits in a loop that would now take another course. */
  boolean canWake(int thread) {
    return spins(thread) && !staleReads.wouldRepeat(thread, roundStarts[thread]);
  }

  boolean spins(int thread) {
    return pauses[thread] == Pause.IDLE || pauses[thread] == Pause.PERIODIC;
  }

  /** The operation at which an unfinished thread waits. */
  Node waitsAt(int thread) {
    int read = spins(thread) ? staleReads.lastRead(thread, roundStarts[thread]) : 0;
    return read == 0 ? nodes[thread] : graph.events[read].node();
  }

  /** Whether the thread has started and has neither returned nor thrown. */
  boolean isUnfinished(int thread) {
    Op.Type type = nodes[thread].type;
    return type != Op.Type.DONE && type != Op.Type.THROWN && hasStarted(thread);
  }

  boolean hasStarted(int thread) {
    return thread == graph.arbiter
        ? actorsAreDone()
        : !(nodes[thread].dormant && isBlocked(thread));
  }

  /** A hang is one only if {@link #nextExpiry} finds no guard that ends it. */
  Ending ending() {
    boolean thrown = false;
    boolean hung = false;
    boolean unfinished = false;
    for (int thread = 0; thread < threads; thread++) {
      if (nodes[thread].type == Op.Type.THROWN) {
        thrown |= hasStarted(thread);
      } else if (isUnfinished(thread)) {
        if (pauses[thread] == Pause.NONE && !isStuck(thread)) {
          return Ending.UNFINISHED;
        }
        hung |= !nodes[thread].background;
        unfinished |= !isStuck(thread);
      }
    }
    if (thrown) {
      return Ending.EXCEPTION;
    }
    if (unfinished) {
      noteHoistableSpins();
      return Ending.UNFINISHED;
    }
    return hung ? Ending.HANG : Ending.COMPLETE;
  }

  private void noteHoistableSpins() {
    for (int thread = 0; thread < threads; thread++) {
      if (pauses[thread] == Pause.IDLE) {
        staleReads.noteRacyReads(thread, roundStarts[thread]);
      }
    }
  }

  /** A thread that met a bound in a loop that no other thread was going to end, or -1. */
  int runaway() {
    int runaway = -1;
    for (int thread = 0; thread < threads; thread++) {
      if (pauses[thread] == Pause.CUT && staleReads.ranUndisturbed(thread)) {
        runaway = thread;
      } else if (isUnfinished(thread) && !isStuck(thread)) {
        return -1;
      }
    }
    return runaway;
  }

  /** Whether an unfinished thread waits for something that no thread is going to do. */
  boolean isStuck(int thread) {
    if (nodes[thread].type == Op.Type.STUCK || pauses[thread] == Pause.DESCHEDULED) {
      return true;
    } else if (spins(thread)
        ? canWake(thread)
        : pauses[thread] != Pause.NONE || !isBlocked(thread)) {
      return false;
    }
    int vain = guards.vainSince(thread);
    if (vain != 0 && !staleReads.wouldRepeat(thread, vain)) {
      return false;
    }
    // A thread that writes as it loops was paused at an arbitrary point, perhaps holding a lock.
    for (int other = 0; other < threads; other++) {
      if (other != thread && pauses[other] == Pause.PERIODIC && disturbs(other, thread)) {
        return false;
      }
    }
    return true;
  }

  private boolean disturbs(int looping, int waiting) {
    IntPredicate written = location -> staleReads.writesAt(looping, roundStarts[looping], location);
    return spins(waiting)
        ? staleReads.anyEvent(
            waiting, roundStarts[waiting], event -> event.reads() && written.test(event.location))
        : written.test(nodes[waiting].location);
  }
}
