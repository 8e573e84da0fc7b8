package dev.jumpq.harness.ports;

import static dev.jumpq.harness.ports.ExamplePort.build;
import static dev.jumpq.harness.ports.ExamplePort.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jumpq.harness.hardware.OutcomeTally;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.InProcess;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortSuiteTest {
  private static final String ORDERING = "ordering.dataRaces";
  private static final String ORDERINGS = "memory_order_(seq_cst|acquire|release)";
  private static final String STORE_OF_ELEMENT =
      "atomic_store_explicit\\(slot\\(queue, chunk, index\\)";
  private static final Map<String, String> FENCE_INSTRUCTIONS =
      Map.of("aarch64", "dmb ish", "amd64", "mfence");

  @TempDir Path folder;

  @BeforeAll
  static void needsACompiler() {
    ExamplePort.assumeInstalled("cc");
  }

  private static Check expect(Verdict verdict, Check check) {
    assertThat(check.verdict())
        .as("%s: %s%n%s", check.name(), check.reason(), check.details())
        .isEqualTo(verdict);
    return check;
  }

  /** Without a working sanitizer the check has made no run, and its details say why. */
  private static Check ordering(SubjectSpec port) throws InterruptedException {
    Check check = check(port, ORDERING);
    assumeFalse(
        check.verdict() == Verdict.INCONCLUSIVE
            && check.counts().isEmpty()
            && !check.details().isEmpty(),
        check.reason());
    return check;
  }

  @Test
  void theExamplePasses() throws Exception {
    SubjectSpec port = build(folder);

    for (String name :
        List.of(
            "queue.size",
            "extra.close",
            "history.offerPoll",
            "traffic.loss",
            "resize.JumpAgainstPoll")) {
      expect(Verdict.PASS, check(port, name));
    }
    Subject subject = Port.load(port);
    assertThat(subject.growth(4, 16).sizes()).startsWith(3);
    assertThat(LitmusCalls.tests())
        .extracting(test -> test.property().name().split("\\.", 2)[0])
        .containsOnly("claim", "resize", "publish", "close");
    for (LitmusTest test : LitmusCalls.tests()) {
      subject.makeCurrent();
      LitmusCalls calls = new LitmusCalls(test, Port.of(subject));
      JobEnding ending =
          Port.of(subject)
              .driver
              .run(calls.job(1, 1), Deadline.after(Duration.ofMinutes(1)), () -> {});
      OutcomeTally tally = new OutcomeTally(test);
      tally.add(calls.outcome(ending.answers().ofSample(0)), 1);
      assertThat(calls.racesIsClosed() || tally.violation().isEmpty())
          .as(test.property().name())
          .isTrue();
    }
    expect(Verdict.PASS, ordering(port));
  }

  @Test
  void relaxedOrderingsFailOnAnyCpuEvenBesideARelaxedFenceAndASpinHint() throws Exception {
    SubjectSpec port =
        build(
            folder,
            STORE_OF_ELEMENT,
            "atomic_thread_fence(memory_order_release); __asm__ volatile(\"nop\"); $0",
            ORDERINGS,
            "memory_order_relaxed");

    // The scheduler decides which call races first.
    assertThat(expect(Verdict.FAIL, ordering(port)).details())
        .contains("data race")
        .containsPattern("port_\\w+\\(\\d*\\) had not returned");
  }

  @Test
  void orderingsThatRestOnFencesAreInconclusive() throws Exception {
    SubjectSpec port =
        build(
            folder,
            ORDERINGS,
            "memory_order_relaxed",
            "#define STEP",
            """
            #define FENCE atomic_thread_fence(memory_order_seq_cst)
            #define fenced_load(...) ({ __auto_type read = atomic_load_explicit(__VA_ARGS__); FENCE; read; })
            $0""",
            "(?<!read = )atomic_load_explicit",
            "fenced_load",
            "atomic_(store|compare_exchange_weak)_explicit",
            "FENCE, $0");

    assertThat(expect(Verdict.INCONCLUSIVE, ordering(port)).reason()).contains("fences");
  }

  @Test
  void aFenceIsInconclusiveEvenWithoutARaceAndOnAPathThatNeverRuns() throws Exception {
    SubjectSpec port =
        build(folder, "abort\\(\\)", "atomic_thread_fence(memory_order_seq_cst), $0");

    assertThat(expect(Verdict.INCONCLUSIVE, ordering(port)).reason())
        .contains("fences", "lack of a report");
  }

  @Test
  void inlineAssemblyIsInconclusive() throws Exception {
    String fence = FENCE_INSTRUCTIONS.get(System.getProperty("os.arch"));
    assumeTrue(fence != null, "no fence is known for this CPU");
    SubjectSpec port =
        build(
            folder,
            ORDERINGS,
            "memory_order_relaxed",
            STORE_OF_ELEMENT,
            "__asm__ volatile(\"" + fence + "\" ::: \"memory\"); $0");

    assertThat(expect(Verdict.INCONCLUSIVE, ordering(port)).reason()).contains(fence);
  }

  @Test
  void aWrongCapacityFailsWithTheCallsThatLedToIt() throws Exception {
    Check check =
        expect(
            Verdict.FAIL,
            check(build(folder, "index >= full_at", "index > full_at"), "queue.size"));

    assertThat(check.reason()).endsWith("gave true, not false");
    assertThat(check.details()).contains("port_create(2, 4)", "port_offer(1001) -> true");
  }

  @Test
  void aClaimWithoutCasGivesTheDeclaredOutcome() throws Exception {
    SubjectSpec port =
        build(
            folder,
            "return atomic_compare_exchange_weak[^;]*",
            "sched_yield(); queue->producer_index = next; return true");

    Check check = InProcess.check(new PortSuite.Litmus(), "claim.TwoProducers", port, 60);

    assertThat(expect(Verdict.FAIL, check).reason()).contains("Both claimed the same slot");
  }

  @Test
  void aPollThatGivesUpIsNotLinearizable() throws Exception {
    SubjectSpec port =
        build(
            folder,
            "else if \\(element\\)",
            "else",
            STORE_OF_ELEMENT,
            "if (index % 64 == 0) usleep(50); $0",
            "#include <stdlib.h>",
            "$0\n#include <unistd.h>");

    Check check = InProcess.check(new PortSuite.Soak(), "history.offerPoll", port, 1);
    if (check.verdict() != Verdict.FAIL) {
      // The soak uses all its time, and a busy machine plays too few rounds in a second.
      check = InProcess.check(new PortSuite.Soak(), "history.offerPoll", port, 20);
    }

    assertThat(expect(Verdict.FAIL, check).timeline().calls())
        .filteredOn(call -> call.label().startsWith("offer"))
        .isNotEmpty()
        .allMatch(call -> call.label().contains(call.thread().replace("producer ", "p") + "#"));
  }

  @Test
  void aWindowOfAFewInstructionsIsFound() throws Exception {
    SubjectSpec port = build(folder, "else if \\(element\\)", "else");

    Check check = InProcess.check(new PortSuite.Litmus(), "claim.UnpublishedAgainstPoll", port, 60);

    assertThat(expect(Verdict.FAIL, check).reason()).contains("took an unfilled slot");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*(volatile int *)0 = 1 | crash: the port ended with SIGSEGV",
        "exit(0) | crash: the port ended with exit code 0",
        "for (;;) puts(\"lost\") | hang:"
      })
  void aCrashOrHangFailsWithItsCalls(String flaw, String reason) throws Exception {
    SubjectSpec port =
        build(
            folder,
            "free\\(chunk\\);\\s*} else",
            flaw + "; } else",
            "#include <stdlib.h>",
            "$0\n#include <stdio.h>");

    Check check = expect(Verdict.FAIL, check(port, "queue.size"));

    assertThat(check.reason()).startsWith(reason).endsWith("in port_poll");
    assertThat(check.details())
        .contains("port_offer(1002) -> true", "port_poll() had not returned");
    assertThat(check.symptoms()).hasSize(1);
  }

  @Test
  void theRustExampleWorksAndItsOrderingsCannotBeJudged() throws Exception {
    ExamplePort.assumeInstalled("rustc");
    Path library = folder.resolve("libring.a");
    String source = ExamplePort.EXAMPLES.resolve("ring.rs").toString();
    assertThat(
            new ProcessBuilder("rustc", "--crate-type=staticlib", source, "-o", library.toString())
                .start()
                .waitFor())
        .isZero();
    SubjectSpec port = build(folder, library, Map.of());

    expect(Verdict.PASS, check(port, "traffic.loss"));
    assertThat(check(port, "queue.size").unsupported()).isTrue();
    assertThat(expect(Verdict.INCONCLUSIVE, check(port, ORDERING)).reason()).contains("prebuilt");
  }
}
