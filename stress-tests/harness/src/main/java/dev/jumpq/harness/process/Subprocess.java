package dev.jumpq.harness.process;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A child JVM, a compiler or a port, with the end of what it prints. Closing it ends it. */
public final class Subprocess implements AutoCloseable {
  private static final long TICK_MILLIS = 20;

  /** A process that the subject started may hold the output open for much longer. */
  private static final long LAST_OUTPUT_MILLIS = 200;

  private final Process process;
  private final OutputTail output = new OutputTail();
  private final Thread pump;

  /** Standard output goes with standard error, unless the builder redirects it. */
  public Subprocess(ProcessBuilder builder) throws IOException {
    this(builder, new byte[0]);
    process.getOutputStream().close();
  }

  /** Leaves the input open after the request: its end tells a child that the parent is gone. */
  Subprocess(ProcessBuilder builder, byte[] request) throws IOException {
    boolean merged = builder.redirectOutput().equals(ProcessBuilder.Redirect.PIPE);
    process = builder.redirectErrorStream(merged).start();
    InputStream printed = merged ? process.getInputStream() : process.getErrorStream();
    pump = Daemons.start("subprocess-output", () -> drain(printed));
    // On a thread of its own, because a JVM may fill its output before it reads a long request.
    Daemons.start("subprocess-input", () -> send(request));
  }

  private void send(byte[] request) {
    try {
      process.getOutputStream().write(request);
      process.getOutputStream().flush();
    } catch (IOException diedEarly) {
      // Its exit code and its output say why.
    }
  }

  private void drain(InputStream printed) {
    try (printed) {
      printed.transferTo(output);
    } catch (IOException closed) {
      // The process is gone, and what it printed before is kept.
    }
  }

  /** Waits for one tick at most. */
  public boolean hasEnded() throws InterruptedException {
    return process.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  public static Duration ticks(long count) {
    return Duration.ofMillis(count * TICK_MILLIS);
  }

  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  public long pid() {
    return process.pid();
  }

  public int exitCode() {
    return process.exitValue();
  }

  /** Ends the process, if need be, and gives the last lines that it printed. */
  public String output() throws InterruptedException {
    close();
    pump.join(LAST_OUTPUT_MILLIS);
    return output.text();
  }

  /** Ends its descendants too. {@code Process.destroy} would discard unread output. */
  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
      process.onExit().join();
    }
  }
}
