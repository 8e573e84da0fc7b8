package dev.jumpq.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  @TempDir Path folder;

  private Harness.Exit command(String out, List<String> arguments, String more) {
    return Harness.command(
        Stream.of(arguments, List.of(more.split(" ", -1)), List.of("--out", folder.resolve(out)))
            .flatMap(List::stream)
            .filter(argument -> !argument.equals(""))
            .toArray());
  }

  @Test
  void failureExits1AndItsRerunCommandFailsAgain() {
    SubjectSpec broken = Controls.subject("capacity-off-by-one", "fixed");
    var verify = Stream.concat(Stream.of("verify"), broken.arguments().stream()).toList();
    Harness.Exit exit =
        command("first run", verify, "--suite contract --check queue.offer,queue.poll");
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    assertThat(exit.out()).contains("queue.offer", "index.html");
    assertThat(Reports.FILES)
        .allSatisfy(f -> assertThat(folder.resolve("first run/" + f)).isNotEmptyFile());

    Run run = Reports.read(folder.resolve("first run"));
    assertThat(run.platform().cores()).isPositive();
    Check failure = run.checks().stream().filter(c -> c.verdict() == Verdict.FAIL).findAny().get();
    List<String> rerun = failure.rerun();
    assertThat(command("second", rerun.subList(1, rerun.size()), "").code()).isEqualTo(1);
    assertThat(Reports.read(folder.resolve("second")).checks())
        .extracting(Check::reason)
        .containsExactly(failure.reason());
  }

  @Test
  void shardsMergeIntoTheWholeRunAndAMissingOneShows() {
    String options =
        "--suite contract --check queue.peek,queue.size --shape fixed,bounded --shard ";
    assertThat(command("a", List.of("verify"), options + "1/2").code()).isZero();
    assertThat(command("b", List.of("verify"), options + "2/2").code()).isZero();
    String first = folder.resolve("a").toString();
    String second = folder.resolve("b").toString();

    assertThat(command("both", List.of("report", first, second), "").code()).isZero();
    assertThat(Reports.read(folder.resolve("both")).checks()).hasSize(4);
    Harness.Exit partial = command("one", List.of("report", first), "");
    assertThat(partial.code()).isEqualTo(3);
    assertThat(partial.out()).contains("2/2");
  }

  @Test
  void moreActorsThanCpusIsNoPassWithoutTheExplorer() {
    String options =
        "--shape bounded --check claim.TwoProducersAndConsumer --jvm-arg=-XX:ActiveProcessorCount=2";
    Harness.Exit alone = command("hardware", List.of("verify", "--suite", "litmus"), options);
    assertThat(alone.code()).isEqualTo(3);
    assertThat(alone.out()).contains("3 actors");
    assertThat(command("both", List.of("verify", "--suite", "litmus,explore"), options).code())
        .isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void signalLeavesNoChildAndKeepsWhatHadFinished() throws Exception {
    Process jumpq = startLongRun();
    try {
      ProcessHandle child = awaitLitmusChild(jumpq);
      jumpq.toHandle().destroy();
      assertThat(jumpq.waitFor()).isEqualTo(3);
      assertThat(child.isAlive()).isFalse();
      Run run = Reports.read(folder);
      assertThat(run.interrupted()).isTrue();
      assertThat(run.checks())
          .extracting(Check::verdict)
          .containsExactly(Verdict.PASS, Verdict.NOT_RUN);
    } finally {
      jumpq.destroyForcibly();
    }
  }

  private Process startLongRun() throws Exception {
    return new ProcessBuilder(
            ChildJvm.same().java(),
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "verify",
            "--shape=fixed",
            "--suite=contract,litmus",
            "--check=queue.peek,claim.TwoProducers",
            "--jvm-arg=-XX:ActiveProcessorCount=2",
            "--budget=10m",
            "--out=" + folder)
        .redirectErrorStream(true)
        .start();
  }

  private static ProcessHandle awaitLitmusChild(Process jumpq) throws Exception {
    assertThat(jumpq.inputReader().lines().anyMatch(line -> line.endsWith("litmus"))).isTrue();
    while (jumpq.children().findAny().isEmpty()) {
      assertThat(jumpq.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }
    return jumpq.children().findAny().orElseThrow();
  }
}
