package dev.jumpq.harness.ports;

import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Daemons;
import dev.jumpq.harness.process.OutputTail;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A compiler or the driver, with the end of what it prints. Closing it ends it. */
final class Subprocess implements AutoCloseable {
  private static final long TICK_MILLIS = 50;
  private static final long LAST_OUTPUT_MILLIS = 500;

  private final Process process;
  private final OutputTail output = new OutputTail();
  private final Thread pump;

  /** Standard output goes with standard error, unless the builder redirects it. */
  Subprocess(ProcessBuilder builder) throws IOException {
    boolean merged = builder.redirectOutput().equals(ProcessBuilder.Redirect.PIPE);
    process = builder.redirectErrorStream(merged).start();
    process.getOutputStream().close();
    InputStream printed = merged ? process.getInputStream() : process.getErrorStream();
    pump = Daemons.start("subprocess-output", () -> drain(printed));
  }

  private void drain(InputStream printed) {
    try (printed) {
      printed.transferTo(output);
    } catch (IOException closed) {
      // The process is gone, and what it printed before is kept.
    }
  }

  /** Waits for one tick at most. */
  boolean hasEnded() throws InterruptedException {
    return process.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  static Duration ticks(long count) {
    return Duration.ofMillis(count * TICK_MILLIS);
  }

  Duration cpuTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  long pid() {
    return process.pid();
  }

  int exitCode() {
    return process.exitValue();
  }

  /** Ends the process, if need be, and gives the last lines that it printed. */
  String output() throws InterruptedException {
    close();
    pump.join(LAST_OUTPUT_MILLIS);
    return output.text();
  }

  @Override
  public void close() {
    ChildJvm.kill(process);
  }
}
