package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The axes that all non-blocking workloads share. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public abstract class Axes {
  @Param({
    "jumpq-unbounded",
    "jumpq-bounded",
    "jumpq-growable",
    "jumpq-fixed",
    "jctools-unbounded",
    "jctools-bounded",
    "jctools-growable",
    "jctools-fixed",
    "jctools-xadd-unbounded",
    "jctools-relaxed-fixed",
    "jctools-relaxed-unbounded",
    "agrona",
    "disruptor",
    "jdk-linked-unbounded"
  })
  public String queue;

  @Param({Size.SMALL, Size.LARGE})
  public String size;

  final Pipe newPipe() {
    return Contender.pipe(queue, Size.parse(size));
  }

  final Crew newCrew(Idle idle) {
    return new Crew(queue, Size.parse(size), idle);
  }
}
