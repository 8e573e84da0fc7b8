package dev.jumpq.harness.ports;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Subprocess;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/** A port that is linked with {@code driver.c}. Each job has a process of its own. */
record PortDriver(Path executable) {
  /** A port that spins this long, and has had {@link #SPINNING_CPU}, hangs. */
  private static final Duration SPINNING = Duration.ofSeconds(2);

  private static final Duration SPINNING_CPU = Duration.ofMillis(500);

  /** A port that uses no CPU is given longer, since it may only be waiting for one. */
  private static final Duration BLOCKED = Duration.ofSeconds(4);

  /** A job may outlast its deadline by this much, so that a hang is seen for what it is. */
  private static final Duration OVERRUN = BLOCKED.plusSeconds(1);

  private static final String REPORT = "sanitizer-report";

  /** These replace the user's own, which could silence a report. A crash stays a signal. */
  private static final String SANITIZER_OPTIONS =
      "halt_on_error=1 report_bugs=1 atexit_sleep_ms=0 detect_deadlocks=0 report_thread_leaks=0"
          + " report_signal_unsafe=0 handle_segv=0 handle_sigbus=0 handle_sigfpe=0 log_path="
          + REPORT;

  JobEnding run(PortJob job, Deadline deadline, Runnable heartbeat) throws InterruptedException {
    Deadline limit = Deadline.after(deadline.left().plus(OVERRUN));
    try {
      Path path = Files.createTempFile(folder(), "job", "");
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
        job.writeTo(file);
        return run(job, path, file, limit, heartbeat);
      } finally {
        Files.delete(path);
      }
    } catch (IOException failed) {
      throw new BadInputException("cannot run the port in java.io.tmpdir: " + failed, failed);
    }
  }

  private JobEnding run(
      PortJob job, Path path, RandomAccessFile file, Deadline limit, Runnable heartbeat)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(executable.toString(), path.toString());
    builder.directory(folder().toFile()).environment().put("TSAN_OPTIONS", SANITIZER_OPTIONS);
    heartbeat.run();
    try (Subprocess driver = new Subprocess(builder)) {
      JobEnding.Stop stop = await(driver, job, file, limit, heartbeat);
      String output = driver.output();
      Answers answers = new Answers(job, read(file, job.words()));
      return new JobEnding(answers, stop, driver.exitCode(), output, takeReport(driver));
    }
  }

  private Path folder() {
    return Objects.requireNonNull(executable.getParent());
  }

  /** Counts ticks and not the clock, so that a suspended machine is no hang. */
  private static JobEnding.Stop await(
      Subprocess driver, PortJob job, RandomAccessFile file, Deadline limit, Runnable heartbeat)
      throws IOException, InterruptedException {
    IntBuffer progress = IntBuffer.allocate(0);
    Duration cpuBefore = Duration.ZERO;
    for (long silentTicks = 0; !driver.hasEnded(); silentTicks++) {
      heartbeat.run();
      IntBuffer now = read(file, job.headWords());
      if (!now.equals(progress)) {
        progress = now;
        silentTicks = 0;
        cpuBefore = driver.cpuTime();
      }
      boolean spins = driver.cpuTime().minus(cpuBefore).compareTo(SPINNING_CPU) >= 0;
      if (Subprocess.ticks(silentTicks).compareTo(spins ? SPINNING : BLOCKED) >= 0) {
        return JobEnding.Stop.STALLED;
      }
      if (limit.passed()) {
        return JobEnding.Stop.OUT_OF_TIME;
      }
    }
    return JobEnding.Stop.EXITED;
  }

  private static IntBuffer read(RandomAccessFile file, int words) throws IOException {
    byte[] bytes = new byte[Integer.BYTES * words];
    file.seek(0);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer();
  }

  private String takeReport(Subprocess driver) throws IOException {
    Path report = executable.resolveSibling(REPORT + "." + driver.pid());
    if (!Files.exists(report)) {
      return "";
    }
    String text = new String(Files.readAllBytes(report), StandardCharsets.UTF_8);
    Files.delete(report);
    return text;
  }
}
