package dev.jumpq.benchmarks;

import org.openjdk.jmh.annotations.Param;

/** The axes that all non-blocking workloads share. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public abstract class Axes extends Aged {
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
}
