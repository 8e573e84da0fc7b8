package dev.jumpq.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Whatever a tool does in its child JVM, only a reported pass is a pass. */
class VerificationTest {
  private static final SubjectSpec SUBJECT = Harness.subject(UnrulyQueue.class, "");
  private static Map<String, Check> checks;

  public static class UnrulyQueue extends ArrayDeque<Object> {
    private static final long serialVersionUID = 1L;

    @Override
    public Object poll() {
      while (true) {
        LockSupport.park();
      }
    }

    @Override
    public Object peek() {
      throw new IllegalStateException("broken peek" + ".".repeat(21_000_000));
    }

    @Override
    public Object element() {
      throw new IllegalStateException(new NoClassDefFoundError("a/Dependency"));
    }
  }

  interface Body {
    void run(Session session, Check.Builder check) throws Exception;
  }

  record Scripted(String name, List<Trait> needs, Body body) implements Trial {
    Scripted(String name, Body body) {
      this(name, List.of(), body);
    }

    @Override
    public List<Property> properties() {
      return List.of(new Property(name, "About " + name));
    }

    @Override
    public Duration patience() {
      return Duration.ofSeconds(1);
    }

    @Override
    public void run(Session session) throws Exception {
      session.progress();
      body.run(session, session.check(properties().get(0)));
    }
  }

  public static class UnrulySuite extends Suite {
    public UnrulySuite() {
      super("unruly", 1);
    }

    @Override
    public List<Scripted> trials() {
      return List.of(
          new Scripted("crashes", (session, check) -> Runtime.getRuntime().halt(7)),
          new Scripted("exitsQuietly", (session, check) -> Runtime.getRuntime().halt(0)),
          new Scripted("staysSilent", (session, check) -> {}),
          new Scripted("harnessThrows", (session, check) -> Integer.parseInt("x")),
          new Scripted("queueThrows", (session, check) -> session.subject().create(2, 4).peek()),
          new Scripted("queueHangs", (session, check) -> session.subject().create(2, 4).poll()),
          new Scripted("cannotLink", (session, check) -> session.subject().create(2, 4).element()),
          new Scripted("needsMore", List.of(Trait.CLOSE), (s, check) -> s.report(check.pass())),
          new Scripted(
              "printsAndPasses",
              (session, check) -> {
                System.out.print("no line break");
                session.report(check.pass());
              }),
          new Scripted("endless.first", (session, check) -> Thread.sleep(Long.MAX_VALUE)),
          new Scripted("endless.second", (session, check) -> session.report(check.pass())));
    }
  }

  @BeforeAll
  static void runAllThatEnd() throws Exception {
    String[] names =
        new UnrulySuite().trials().stream().limit(9).map(Scripted::name).toArray(String[]::new);
    checks =
        Harness.run(new UnrulySuite(), List.of(SUBJECT), 120, names).stream()
            .collect(Collectors.toMap(Check::name, check -> check));
  }

  private static void assertEnded(String name, Verdict verdict, String reason) {
    assertThat(checks.get(name).verdict()).isEqualTo(verdict);
    assertThat(checks.get(name).reason()).contains(reason);
  }

  @Test
  void crashedOrSilentToolIsInconclusive() {
    assertEnded("crashes", Verdict.INCONCLUSIVE, "exit 7");
    assertEnded("exitsQuietly", Verdict.INCONCLUSIVE, "exit 0");
    assertEnded("staysSilent", Verdict.INCONCLUSIVE, "without a verdict");
    assertEnded("harnessThrows", Verdict.INCONCLUSIVE, "NumberFormatException");
  }

  @Test
  void queueThatThrowsOrHangsFailsWithItsStack() {
    assertEnded("queueThrows", Verdict.FAIL, "broken peek");
    assertThat(checks.get("queueThrows").reason()).hasSizeLessThan(2_000);
    assertThat(checks.get("queueThrows").details()).contains("UnrulyQueue.peek");
    assertEnded("queueHangs", Verdict.FAIL, "hang");
    assertThat(checks.get("queueHangs").details()).contains("UnrulyQueue.poll");
    assertThat(checks.get("queueHangs").rerun())
        .containsSequence("--queue", SUBJECT.expression())
        .containsSequence("--suite", "unruly", "--check", "queueHangs");
  }

  @Test
  void missingClassIsNoViolation() {
    assertEnded("cannotLink", Verdict.INCONCLUSIVE, "a/Dependency");
  }

  @Test
  void exceptionThatCannotBePrintedKeepsItsClassAndStack() {
    class Unprintable extends RuntimeException {
      private static final long serialVersionUID = 1L;

      @Override
      public String getMessage() {
        throw new IllegalStateException();
      }
    }
    assertThat(Stacks.of(new Unprintable())).contains("Unprintable", "at ", "VerificationTest");
  }

  @Test
  void skippedCheckHasNoJob() {
    var selection =
        new Selection(List.of(SUBJECT), List.of("endless"), List.of("endless.first"), null);
    assertThat(selection.jobs(new UnrulySuite()))
        .extracting(job -> new UnrulySuite().trials().get(job.trial()).name())
        .containsExactly("endless.second");
  }

  @Test
  void laterChecksStillRun() {
    assertThat(checks.get("needsMore").unsupported()).isTrue();
    assertThat(checks.get("printsAndPasses").verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void budgetEndsAToolThatWouldNot() throws Exception {
    assertThat(Harness.run(new UnrulySuite(), List.of(SUBJECT), 2, "endless"))
        .allMatch(check -> check.reason().contains("budget ran out"))
        .extracting(Check::verdict)
        .containsExactly(Verdict.INCONCLUSIVE, Verdict.NOT_RUN);
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @net.jqwik.api.Property(seed = "1", tries = 20)
  void shardsPartitionTheJobs(@ForAll @IntRange(min = 1, max = 30) int count) {
    var subjects = List.of(SUBJECT, Harness.subject(ArrayDeque.class, ""));
    var jobs = new ArrayList<SuiteWorker.Job>();
    for (int index = 1; index <= count; index++) {
      jobs.addAll(
          new Selection(subjects, List.of(), new Shard(index, count)).jobs(new UnrulySuite()));
    }
    assertThat(jobs)
        .containsExactlyInAnyOrderElementsOf(
            new Selection(subjects, List.of(), null).jobs(new UnrulySuite()));
  }
}
