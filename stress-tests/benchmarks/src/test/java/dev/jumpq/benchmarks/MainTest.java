package dev.jumpq.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path folder;
  private final StringWriter errors = new StringWriter();

  @Test
  void measuresAndReportsARatio() {
    int exitCode =
        run("--quick", "--workloads=netty", "--producers=2", "--jvm-arg=-Dmarker", out());
    assertThat(exitCode).as("%s", errors).isZero();
    assertThat(folder.resolve("summary.md"))
        .content()
        .contains("-Dmarker")
        .containsPattern("\\| Netty event loop \\|  \\| M/s \\| \\S+ \\([\\d.]+ ± [\\d.]+\\)");
    assertThat(folder.resolve("index.html")).content().contains("<circle");
  }

  @Test
  void reportsTheMedianAndTheTailOfADelay() {
    int exitCode = run("--quick", "--workloads=poll_delay", "--queues=jumpq-fixed", out());
    assertThat(exitCode).as("%s", errors).isZero();
    assertThat(folder.resolve("summary.md"))
        .content()
        .containsPattern("Offer to poll, idle host, median \\|  \\| ns \\| \\d+")
        .containsPattern("Offer to poll, busy host, 99th percentile \\|  \\| ns \\| \\d+");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--sizes=64",
        "--sizes=48/1024",
        "--sizes=1/1024",
        "--sizes=16/64",
        "--sizes=64/99999999999",
        "--producers=0",
        "--pauses=-1",
        "--workloads=nothing",
        "--queues=nothing",
        "--queues=(",
        "--java=nowhere"
      })
  void badInputGetsOneLine(String argument) {
    assertThat(run(argument, out())).isEqualTo(2);
    assertThat(errors.toString()).hasLineCount(1).contains(argument.replaceFirst(".*=", ""));
    assertThat(folder).isEmptyDirectory();
  }

  private String out() {
    return "--out=" + folder;
  }

  private int run(String... arguments) {
    return BenchmarkCommand.commandLine()
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(errors, true))
        .execute(arguments);
  }
}
