package dev.jumpq.benchmarks;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One message goes to another thread through one queue, and comes back through a second. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup.
public class RoundTrip extends Axes {
  private final Object message = new Object();
  private Pipe out;
  private Pipe back;
  private Crew crew;

  @Setup
  public void start() {
    Pipe requests = newPipe();
    out = requests;
    Pipe replies = newPipe();
    back = replies;
    Crew echo = newCrew(Idle.OWN_CORE);
    crew = echo;
    crew.start(
        1,
        unused -> {
          for (Object request; (request = echo.poll(requests)) != null; ) {
            echo.offer(replies, request);
          }
        });
  }

  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  @OutputTimeUnit(TimeUnit.NANOSECONDS)
  public @Nullable Object echo() {
    crew.offer(out, message);
    return crew.poll(back);
  }

  @TearDown
  public void stop() throws InterruptedException {
    crew.stop();
  }
}
