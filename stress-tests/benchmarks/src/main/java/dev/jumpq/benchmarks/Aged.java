package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A benchmark whose queue has survived a collection, as any has in a service that stays up. */
@State(Scope.Thread)
public abstract class Aged {
  /** Before each iteration, because a queue may have grown during the last. */
  @Setup(Level.Iteration)
  public void age() {
    System.gc();
  }
}
