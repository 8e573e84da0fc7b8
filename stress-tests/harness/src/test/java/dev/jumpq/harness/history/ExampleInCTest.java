package dev.jumpq.harness.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.jumpq.harness.testing.Harness;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleInCTest {
  private static final String SOURCE = "../../docs/examples/record_history.c";

  @TempDir Path folder;

  @Test
  void theCorrectQueuePasses() throws Exception {
    var exit = recordAndCheck("-UBROKEN");
    assertThat(exit.code()).as(exit.out()).isZero();
  }

  @Test
  void theBrokenQueueFailsOnAnEmptyPoll() throws Exception {
    var exit = recordAndCheck("-DBROKEN");
    assertThat(exit.code()).as(exit.out()).isEqualTo(1);
    assertThat(exit.out()).contains("poll() -> null");
  }

  private Harness.Exit recordAndCheck(String variant) throws Exception {
    String program = folder.resolve("record").toString();
    var gcc =
        new ProcessBuilder(
            "gcc",
            "-std=c11",
            "-O2",
            "-Wall",
            "-Wextra",
            "-pthread",
            variant,
            SOURCE,
            "-o",
            program);
    try {
      var compiler = gcc.redirectErrorStream(true).start();
      assertThat(compiler.getInputStream()).isEmpty();
      assertThat(compiler.waitFor()).isZero();
    } catch (IOException missing) {
      abort("gcc is not installed: " + missing.getMessage());
    }
    Path history = folder.resolve("history.jsonl");
    assertThat(new ProcessBuilder(program).redirectOutput(history.toFile()).start().waitFor())
        .isZero();
    return Harness.command("history", "--capacity", 8, "--out", folder.resolve("out"), history);
  }
}
