package dev.jumpq.harness.process;

import java.util.function.Consumer;

/**
 * Work for a child JVM. An implementation is a record, which travels there as JSON.
 *
 * @param <M> the messages that it sends back
 */
public interface ChildTask<M> {

  /** Runs in the child, which ends when this returns. */
  void run(Consumer<M> parent) throws Exception;
}
