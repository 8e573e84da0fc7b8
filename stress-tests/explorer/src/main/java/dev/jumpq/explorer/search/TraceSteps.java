package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Step;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Names;
import dev.jumpq.explorer.vm.NumberedSite;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.Symbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Turns an execution into the steps of a counterexample. */
final class TraceSteps {
  private final Execution execution;
  private final Graph graph;
  private final Names names;
  private final int[] stepOf;
  private final List<Step> steps = new ArrayList<>();

  TraceSteps(Execution execution) {
    this.execution = execution;
    graph = execution.graph;
    names = new Names(execution.machine);
    stepOf = new int[graph.size];
    Arrays.fill(stepOf, Step.NONE);
  }

  static String waiting(Execution execution, int thread) {
    if (execution.pauses[thread] == Execution.Pause.DESCHEDULED) {
      return "is paused";
    }
    return execution.waitsAt(thread).op.type().blocks() ? "blocks for ever" : "spins for ever";
  }

  List<Step> steps() {
    BitSet shared = sharedLocations();
    List<Event> byActors = new ArrayList<>();
    List<Event> byArbiter = new ArrayList<>();
    for (int index = 1; index < graph.size; index++) {
      Event event = graph.events[index];
      if (event.location == 0
          ? isWorthShowing(event)
          : shared.get(event.location) && !spellsOutcome(event) && !readsOwnField(event)) {
        (event.thread == graph.arbiter ? byArbiter : byActors).add(event);
      }
    }
    Interleaving.of(graph, byActors).forEach(this::add);
    BitSet shownWrites = new BitSet();
    for (Event event : byArbiter) {
      // It runs alone, so only what it learns from the actors is news.
      if (event.location == 0
          ? event.node().type != Op.Type.FENCE
          : event.source > 0
              && graph.events[event.source].thread != event.thread
              && !shownWrites.get(event.source)) {
        shownWrites.set(Math.max(0, event.source));
        add(event);
      }
    }
    for (int thread = 0; thread < graph.threads; thread++) {
      Op op = execution.waitsAt(thread).op;
      if (op.type() == Op.Type.THROWN && execution.hasStarted(thread)) {
        addEnd(thread, Step.StepType.THROW, op, op.text());
      } else if (execution.isUnfinished(thread) && execution.isStuck(thread)) {
        addEnd(thread, Step.StepType.STUCK, op, waiting(execution, thread));
      }
    }
    return steps;
  }

  private BitSet sharedLocations() {
    BitSet shared = new BitSet();
    int[] users = new int[graph.size];
    for (int index = 1; index < graph.size; index++) {
      Event event = graph.events[index];
      if (event.location != 0 && graph.cell(event.location).top > 0) {
        // One more than the thread of the latest access to the location that counts.
        int earlier = users[event.previousAtLocation];
        boolean counts = event.thread != graph.arbiter || !event.plain;
        users[index] = counts && !spellsOutcome(event) ? event.thread + 1 : earlier;
        if (earlier != 0 && earlier != users[index]) {
          shared.set(event.location);
        }
      }
    }
    return shared;
  }

  /** A plain read of what no other thread writes can only repeat what is already shown. */
  private boolean readsOwnField(Event event) {
    Graph.Cell cell = graph.cell(event.location);
    return event.plain
        && event.reads()
        && IntStream.rangeClosed(1, cell.top)
            .map(at -> graph.events[cell.order[at]].thread)
            .allMatch(writer -> writer == event.thread || writer == graph.arbiter);
  }

  private boolean spellsOutcome(Event event) {
    return execution.machine.spellsOutcome(event.node());
  }

  private static boolean isWorthShowing(Event event) {
    return switch (event.node().type) {
      case FENCE, CALL, RETURN -> true;
      case SPURIOUS, FAULT, COMPARE -> event.written != 0;
      case ELAPSE -> true;
      default -> false;
    };
  }

  private void add(Event event) {
    Op op = event.node().op;
    NumberedSite access = event.writes ? op.writeAccess() : op.access();
    Mode mode = op.type() == Op.Type.LOCK ? Mode.ACQUIRE : access.mode;
    int source =
        event.source == 0 ? Step.INITIAL : event.reads() ? stepOf[event.source] : Step.NONE;
    stepOf[event.index] = steps.size();
    steps.add(
        new Step(
            event.thread,
            kind(event),
            access.site,
            location(op),
            mode,
            value(event),
            source,
            missed(event)));
  }

  private void addEnd(int thread, Step.StepType kind, Op op, String text) {
    steps.add(
        new Step(
            thread,
            kind,
            op.access().site,
            location(op),
            op.access().mode,
            text,
            Step.NONE,
            Step.NONE));
  }

  private String location(Op op) {
    return op.location().id == 0 ? "" : names.location(op.location());
  }

  private static Step.StepType kind(Event event) {
    return switch (event.node().type) {
      case LOCK -> Step.StepType.LOCK;
      case UNLOCK -> Step.StepType.UNLOCK;
      case FENCE -> Step.StepType.FENCE;
      case CALL -> Step.StepType.CALL;
      case RETURN -> Step.StepType.RETURN;
      case SPURIOUS, FAULT, COMPARE, ELAPSE -> Step.StepType.NOTE;
      default ->
          !event.writes
              ? Step.StepType.READ
              : event.reads() ? Step.StepType.UPDATE : Step.StepType.WRITE;
    };
  }

  private String value(Event event) {
    Op op = event.node().op;
    Location location = op.location();
    return switch (kind(event)) {
      case READ -> value(location, event.value);
      case WRITE -> value(location, event.written);
      case UPDATE -> value(location, event.value) + " -> " + value(location, event.written);
      case CALL, RETURN -> names.label(op.operand());
      default -> op.type() == Op.Type.COMPARE ? "finds that time has passed" : op.text();
    };
  }

  private String value(Location location, long value) {
    return Symbols.is(value)
        ? execution.machine.symbols.describe(value)
        : names.value(location, value);
  }

  /** The newest write already shown that a read passed over, if its value differs. */
  private int missed(Event read) {
    Graph.Cell cell = graph.cell(read.location);
    for (int at = cell.top;
        read.reads() && !read.writes && at > graph.events[read.source].position;
        at--) {
      Event write = graph.events[cell.order[at]];
      if (stepOf[write.index] != Step.NONE
          && !read.node().op.location().same(write.written, read.value)) {
        return stepOf[write.index];
      }
    }
    return Step.NONE;
  }
}
