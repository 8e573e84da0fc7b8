package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Calls;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.subject.Extras;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One thread of a {@link Plot}. It runs in the explorer, and goes on after a fault. */
final class Role implements Runnable {
  /** The result of a call in which an allocation failed. */
  static final String OUT_OF_MEMORY = "OutOfMemoryError";

  /** The result of a call in which the stack overflowed. */
  static final String STACK_OVERFLOW = "StackOverflowError";

  private static final String ITERATION = "iterate";

  private final Operation[] operations;
  private final boolean iterates;
  private final Queue<Object> queue;
  private final Extras extras;

  Role(List<Operation> operations, boolean iterates, Queue<Object> queue, Extras extras) {
    this.operations = operations.toArray(Operation[]::new);
    this.iterates = iterates;
    this.queue = queue;
    this.extras = extras;
  }

  @Override
  public void run() {
    if (iterates) {
      Calls.begin(ITERATION);
      Calls.end(iterate());
    }
    for (Operation operation : operations) {
      Calls.begin(operation);
      Calls.end(perform(operation));
    }
  }

  private @Nullable Object perform(Operation operation) {
    try {
      return operation.perform(queue, extras);
    } catch (OutOfMemoryError injected) {
      return OUT_OF_MEMORY;
    } catch (StackOverflowError injected) {
      return STACK_OVERFLOW;
    } catch (InterruptedException nobodyInterrupts) {
      throw new IllegalStateException(nobodyInterrupts);
    }
  }

  /** What an iterator shows is for the litmus tests to judge. */
  private String iterate() {
    try {
      for (Iterator<Object> iterator = queue.iterator(); iterator.hasNext(); ) {
        iterator.next();
      }
      return Operation.DONE;
    } catch (OutOfMemoryError injected) {
      return OUT_OF_MEMORY;
    } catch (StackOverflowError injected) {
      return STACK_OVERFLOW;
    }
  }
}
