package dev.jumpq.benchmarks;

import dev.jumpq.benchmarks.speed.Cell.Measure;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;

/** The rows of the matrix, in the order of the report. Each is one benchmark method. */
enum Workload {
  SINGLE(OneThread.class, "single", "One thread", Measure.THROUGHPUT, Size.LARGE),
  BURST(Burst.class, "fillAndDrain", "Burst", Measure.THROUGHPUT, Size.SMALL),
  PRODUCERS(Producers.class, "single", "Stream", Measure.THROUGHPUT, Size.LARGE),
  BATCH(OneThread.class, "batch", "One thread", Measure.THROUGHPUT, Size.LARGE),
  BATCH_PRODUCERS(BatchProducers.class, "batch", "Stream", Measure.THROUGHPUT, Size.LARGE),
  BLOCKING(Blocking.class, "handOff", "Blocking hand-off", Measure.THROUGHPUT, Size.SMALL),
  EXECUTOR(ThreadPool.class, "execute", "ThreadPoolExecutor", Measure.THROUGHPUT, ""),
  NETTY(Netty.class, "execute", "Netty event loop", Measure.THROUGHPUT, ""),
  POLL_DELAY(PollDelay.class, "receive", "Offer to poll", Measure.DELAY, ""),
  TAKE_DELAY(TakeDelay.class, "receive", "Offer to take", Measure.DELAY, "");

  final String title;
  final Measure kind;

  /** The size to measure unless others are asked for. Empty if the benchmark sets its own. */
  final String size;

  private final Class<?> benchmark;
  private final String method;

  Workload(Class<?> benchmark, String method, String title, Measure kind, String size) {
    this.benchmark = benchmark;
    this.method = method;
    this.title = title;
    this.kind = kind;
    this.size = size;
  }

  /** The queues that take part. A relaxed peer differs only where a poll races an offer. */
  List<String> queues() {
    boolean races = this == PRODUCERS || this == POLL_DELAY;
    try {
      return Stream.of(benchmark.getField("queue").getAnnotation(Param.class).value())
          .filter(queue -> races || !queue.contains("relaxed"))
          .toList();
    } catch (NoSuchFieldException e) {
      throw new LinkageError(benchmark + " has no queue parameter", e);
    }
  }

  /** For one of our queues, the JCTools queue of the same shape. Empty for a peer. */
  String counterpart(String queue) {
    if (!queue.startsWith("jumpq")) {
      return "";
    }
    boolean blocks = this == BLOCKING || this == EXECUTOR || this == TAKE_DELAY;
    return blocks ? "jctools-blocking" : queue.replace("jumpq", "jctools");
  }

  /** What JMH takes to find this benchmark and no other. */
  String pattern() {
    return Pattern.quote(benchmark.getName() + "." + method) + "$";
  }
}
