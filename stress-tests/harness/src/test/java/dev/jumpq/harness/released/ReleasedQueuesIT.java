package dev.jumpq.harness.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Runs with {@code -Pknown-bugs}. Each run's report stays in {@code target/released-runs}. */
class ReleasedQueuesIT {
  private static final String BUDGET = "60s";

  /** A bug is found when a check of its kind fails on the faulty jar and passes on the mended. */
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/released/bugs.csv", delimiter = ';', numLinesToSkip = 1)
  void findsTheBug(
      String bug, String jar, String queue, String mendedJar, String mendedQueue, String checks)
      throws IOException {
    List<String> failed =
        failures(verify(bug, jar, queue, "--budget", BUDGET))
            .filter(name -> name.matches(checks))
            .toList();
    assertThat(failed).isNotEmpty();

    if (mendedJar != null) {
      String names = String.join(",", failed.stream().map(name -> name.split(" ", 2)[1]).toList());
      Run mended =
          verify(
              bug + "-mended",
              mendedJar,
              mendedQueue == null ? queue : mendedQueue,
              "--check",
              names,
              "--budget",
              "15s");
      assertThat(mended.checks())
          .anyMatch(check -> failed.contains(nameOf(check)) && check.verdict() == Verdict.PASS);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/released/current.csv", delimiter = ';', numLinesToSkip = 1)
  void failsACurrentQueueOnlyForConfirmedFaults(
      String name, String jar, String queue, String confirmed) throws IOException {
    Run run = verify(name, jar, queue, "--budget", BUDGET);
    assertThat(failures(run)).allMatch(check -> confirmed != null && check.matches(confirmed));
    // These faults show in every run. The others depend on the budget or on the hardware.
    for (String certain :
        List.of(
            "faults callback.fill", "faults overflow.*", "explore linearizable.WakeProducers")) {
      if (confirmed != null && confirmed.contains(certain)) {
        assertThat(failures(run)).anyMatch(check -> check.matches(certain));
      }
    }
    assertThat(run.checks())
        .filteredOn(check -> check.verdict() == Verdict.PASS)
        .hasSizeGreaterThan(50);
  }

  private static Stream<String> failures(Run run) {
    return run.checks().stream()
        .filter(check -> check.verdict() == Verdict.FAIL)
        .map(ReleasedQueuesIT::nameOf);
  }

  private static String nameOf(Check check) {
    return check.suite() + " " + check.name();
  }

  /** {@code queue} is an expression, and the options that go with it. */
  private static Run verify(String name, String jar, String queue, String... options)
      throws IOException {
    Path out = Path.of("target/released-runs", name);
    List<Object> arguments =
        new ArrayList<>(
            List.of("verify", "--seed", Harness.SEED, "--out", out, "--overwrite", "--queue"));
    arguments.addAll(List.of(queue.split(" ")));
    arguments.addAll(List.of(options));
    if (jar != null) {
      try (Stream<Path> jars = Files.list(Path.of("target/released"))) {
        arguments.addAll(
            List.of(
                "--classpath",
                jars.filter(file -> file.toString().contains(jar)).findFirst().orElseThrow()));
      }
    }
    Harness.Exit exit = Harness.command(arguments.toArray());
    assertThat(exit.err()).isEmpty();
    return Reports.read(out);
  }
}
