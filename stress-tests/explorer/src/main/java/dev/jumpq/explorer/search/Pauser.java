package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.BitSet;
import java.util.function.BooleanSupplier;

/**
 * Runs the first actor for 0, 1, 2... steps, then the others, and then the rest. Every read sees
 * the latest write. Each schedule runs again for each allocation in it that may fail.
 */
final class Pauser {
  private static final int PAUSED = 0;

  private final Execution execution;
  private final Tally tally;
  private final Pausing pausing;

  /** Counts down the allocations that may fail; the one that takes it to 0 does. */
  private int untilFault;

  /** The threads that have gone round a loop in vain. Their short time-outs now run out. */
  private final BitSet impatient = new BitSet();

  Pauser(Execution execution, Tally tally, Pausing pausing) {
    this.execution = execution;
    this.tally = tally;
    this.pausing = pausing;
  }

  /** Returns whether it ran every schedule. */
  boolean run(BooleanSupplier mustStop) {
    boolean cutShort = true;
    for (int steps = 0; cutShort; steps++) {
      cutShort = false;
      // The last round has no fault, because its schedule has too few allocations.
      untilFault = 0;
      for (int fault = 1; untilFault == 0; fault++) {
        if (mustStop.getAsBoolean()) {
          return false;
        }
        untilFault = fault;
        cutShort |= runSchedule(steps);
      }
    }
    return true;
  }

  /** Returns whether the first actor had a further step when it was paused. */
  private boolean runSchedule(int steps) {
    while (pausing == Pausing.BEHIND_SECOND_ACTOR
        && execution.threads > 1
        && execution.canMove(PAUSED + 1)) {
      step(PAUSED + 1);
    }
    for (int taken = 0; taken < steps && execution.canMove(PAUSED); ) {
      // No other thread can tell a pause before a possible fault from one after it.
      taken += execution.nodes[PAUSED].type == Op.Type.FAULT ? 0 : 1;
      step(PAUSED);
    }
    boolean cutShort = execution.canMove(PAUSED);
    runFrom(PAUSED + 1);
    if (cutShort && pausing == Pausing.UNTIL_OTHERS_RETURN && anotherWaits()) {
      execution.resume(PAUSED);
      execution.pauses[PAUSED] = Execution.Pause.DESCHEDULED;
    } else {
      do {
        runFrom(PAUSED);
      } while (execution.expireNext());
    }
    tally.record(execution);
    execution.rewind();
    impatient.clear();
    return cutShort;
  }

  private boolean anotherWaits() {
    for (int thread = PAUSED + 1; thread < execution.threads; thread++) {
      if (execution.isUnfinished(thread)) {
        return true;
      }
    }
    return false;
  }

  /** Gives each thread from {@code first} on all the steps that it can take, until none can. */
  private void runFrom(int first) {
    for (int before = -1; before != execution.graph.size; ) {
      before = execution.graph.size;
      for (int thread = first; thread < execution.threads; thread++) {
        while (execution.canMove(thread)) {
          step(thread);
        }
      }
    }
  }

  private void step(int thread) {
    execution.resume(thread);
    Node node = execution.nodes[thread];
    boolean fails = node.type == Op.Type.FAULT && execution.lowest(thread) < 0 && --untilFault == 0;
    boolean unusual = fails || (node.type == Op.Type.COMPARE && impatient.get(thread));
    Execution.Move move =
        execution.move(thread, unusual ? execution.lowest(thread) : execution.highest(thread));
    if (move == Execution.Move.REDUNDANT && !execution.graph.lastOf(thread).effect) {
      impatient.set(thread);
    }
  }
}
