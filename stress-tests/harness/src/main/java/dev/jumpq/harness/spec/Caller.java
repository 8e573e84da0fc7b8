package dev.jumpq.harness.spec;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.harness.subject.Adapter;
import dev.jumpq.harness.subject.Subject;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One thread's calls. It runs in the explorer, and goes on after an injected error. */
public final class Caller implements Runnable {
  /** The result of a call in which an allocation failed. */
  public static final String OUT_OF_MEMORY = "OutOfMemoryError";

  /** The result of a call in which the stack overflowed. */
  public static final String STACK_OVERFLOW = "StackOverflowError";

  private final Operation[] operations;
  private final Queue<Object> queue;
  private final Adapter adapter;

  public Caller(List<Operation> operations, Queue<Object> queue, Subject subject) {
    this.operations = operations.toArray(Operation[]::new);
    this.queue = queue;
    adapter = subject.adapter();
  }

  @Override
  public void run() {
    for (Operation operation : operations) {
      Calls.begin(operation);
      Calls.end(ScriptScenarios.encode(perform(operation)));
    }
  }

  private @Nullable Object perform(Operation operation) {
    try {
      return operation.perform(queue, adapter);
    } catch (OutOfMemoryError injected) {
      return OUT_OF_MEMORY;
    } catch (StackOverflowError injected) {
      return STACK_OVERFLOW;
    } catch (InterruptedException nobodyInterrupts) {
      throw new IllegalStateException(nobodyInterrupts);
    }
  }
}
