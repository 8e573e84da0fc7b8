package dev.jumpq.benchmarks;

import dev.jumpq.benchmarks.speed.Cell.Kind;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Param;

/** The rows of the matrix, in the order of the report. Each is one benchmark method. */
enum Workload {
  SINGLE(OneThread.class, "single", "One thread", Kind.SINGLE),
  BURST(Burst.class, "fillAndDrain", "Burst", Kind.SINGLE),
  PRODUCERS(Producers.class, "single", "Stream", Kind.SINGLE),
  BATCH(OneThread.class, "batch", "One thread, batches", Kind.BATCH),
  BATCH_PRODUCERS(BatchProducers.class, "batch", "Stream of batches", Kind.BATCH),
  BLOCKING(Blocking.class, "handOff", "Blocking", Kind.BLOCKING),
  NETTY(Netty.class, "execute", "Netty event loop", Kind.SINGLE),
  ROUND_TRIP(RoundTrip.class, "echo", "Round trip", Kind.MEDIAN);

  final String title;
  final Kind kind;
  private final Class<?> benchmark;
  private final String method;

  Workload(Class<?> benchmark, String method, String title, Kind kind) {
    this.benchmark = benchmark;
    this.method = method;
    this.title = title;
    this.kind = kind;
  }

  /** The queues that take part. */
  List<String> queues() {
    try {
      return List.of(benchmark.getField("queue").getAnnotation(Param.class).value());
    } catch (NoSuchFieldException e) {
      throw new LinkageError(benchmark + " has no queue parameter", e);
    }
  }

  /** What JMH takes to find this benchmark and no other. */
  String pattern() {
    return Pattern.quote(benchmark.getName() + "." + method) + "$";
  }
}
