package dev.jumpq.harness.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jumpq.audit.Regressions;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.audit.AuditWorker.Findings;
import dev.jumpq.harness.mutants.designs.LockedRing;
import dev.jumpq.harness.mutants.designs.MichaelScottQueue;
import dev.jumpq.harness.mutants.designs.SequencedRing;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Change.ChangeType;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that only a measured start, a second consumer or a particular pair of calls shows. */
class EditedDesignTest {
  private static final String PUBLISH = "turns.setRelease(slot, position + 1);";
  private static final String SIZE = "public int size() {";
  private static final String NO_SIZE =
      SIZE + " throw new UnsupportedOperationException(); } private int count() {";

  @TempDir Path root;

  /** A design's source under a name, with each old text replaced by the one that follows it. */
  private SubjectSpec edited(Class<?> design, String name, String... edits) throws IOException {
    Path source = Path.of("src/test/java", design.getName().replace('.', '/') + ".java");
    String text = Files.readString(source).replace(design.getSimpleName(), name);
    for (int index = 0; index < edits.length; index += 2) {
      assertThat(text).contains(edits[index]);
      text = text.replace(edits[index], edits[index + 1]);
    }
    Path folder = Files.createTempDirectory(root, "classes");
    Path file = Files.writeString(folder.resolve(name + ".java"), text);
    String[] arguments = {"-g", "-proc:none", "-d", "" + folder, "" + file};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return SubjectSpec.of(
        name,
        List.of(folder.toString(), Harness.locationOf(design)),
        design.getPackageName() + "." + name + "({capacity})");
  }

  private SubjectSpec ring(String... edits) throws IOException {
    return edited(SequencedRing.class, "SequencedRing", edits);
  }

  private static void assertHarmful(SubjectSpec subject, SubjectSpec base, String check)
      throws Exception {
    assertThat(AuditWorkerTest.audit(subject, base).audit().changes())
        .anyMatch(change -> change.verdict() == Verdict.FAIL && change.reason().contains(check));
  }

  @Test
  void publicationThatIsWeakFromTheThirdLapOn() throws Exception {
    String late = "if (position >= 2L * capacity) turns.setOpaque(slot, position + 1); else ";
    assertHarmful(ring(PUBLISH, late + PUBLISH), ring(), "offered and polled before");
  }

  @Test
  void pollWithoutItsCasHarmsASecondConsumer() throws Exception {
    SubjectSpec subject =
        ring("if (head.compareAndSet(position, position + 1)) {", "head.set(position + 1); {");
    assertHarmful(
        subject.withConsumers(Consumers.MANY), ring().withConsumers(Consumers.MANY), "consumers.");
  }

  @Test
  void timedOfferThatWakesNobody() throws Exception {
    String end = "nanos = hasRoom.awaitNanos(nanos);\n      }\n      ";
    String silent = "slots[(head + count++) % slots.length] = element;";
    assertHarmful(
        edited(LockedRing.class, "LockedRing", end + "append(element);", end + silent),
        edited(LockedRing.class, "LockedRing"),
        "hang");
  }

  @Test
  void sizeThatThrowsIsLeftOutUnlessTheBaseHadOne() throws Exception {
    SubjectSpec sizeless = ring(SIZE, NO_SIZE);
    assertHarmful(
        ring(SIZE, NO_SIZE, PUBLISH, PUBLISH.replace("Release", "Opaque")), sizeless, "fails");

    Findings lost = AuditWorkerTest.audit(sizeless, ring());
    assertThat(lost.checks())
        .anyMatch(check -> check.name().equals("linearizable.Size") && check.unsupported())
        .filteredOn(check -> check.verdict() != Verdict.PASS && !check.unsupported())
        .extracting(Check::name, Check::verdict)
        .containsExactly(tuple("support", Verdict.INCONCLUSIVE));
  }

  @Test
  void walksAfterTheFirstFailureShowASecondFault() throws Exception {
    String room = "return slots.length - size();";
    String old = "if (size() == 1) return -1;";
    String second = "if (size() == 0 && head > 2) return -1;";
    List<SubjectSpec> builds =
        List.of(
            edited(LockedRing.class, "Base", room, old + room),
            edited(LockedRing.class, "Harmless", room, old + "return -size() + slots.length;"),
            edited(LockedRing.class, "Worse", room, old + second + room));
    List<Check> counted =
        Harness.run(new FailureCounts(), builds, 60, "blocking.remainingCapacity");

    assertThat(counted.get(0).counts().get("failed walks")).isGreaterThan(1);
    assertThat(counted.get(1).counts()).isEqualTo(counted.get(0).counts());
    assertThat(counted.get(2).counts()).isNotEqualTo(counted.get(0).counts());
  }

  @Test
  void leakOfTheBaseIsNeitherBlamedOnAnEditNorPassed() {
    SubjectSpec leaking = Harness.subject(MichaelScottQueue.class, "");
    AuditedBuild build = new AuditedBuild(leaking.classpath(), List.of(leaking));
    AuditWorker task = new AuditWorker(build, build, UserTests.NONE, new Shard(1, 1), 1, 1, 0);
    EditedCode suites =
        new EditedCode(task, ChildJvm.same(), List.of(), Deadline.after(Duration.ofMinutes(5)));
    suites.runContract(Progress.SILENT);

    assertThat(suites.checks)
        .filteredOn(check -> check.name().startsWith("memory.nodes"))
        .hasSize(2)
        .allMatch(check -> check.verdict() == Verdict.INCONCLUSIVE)
        .allMatch(check -> check.reason().startsWith(Regressions.MAY_HIDE));
  }

  @Test
  void twinOfAnotherNameDiffersOnlyInWhatChanged() throws IOException {
    SubjectSpec twin =
        edited(SequencedRing.class, "Twin", PUBLISH, PUBLISH.replace("Release", "Opaque"));
    Path out = root.resolve("out");
    Harness.Exit exit =
        Harness.command(
            "audit",
            "--classpath",
            String.join(File.pathSeparator, twin.classpath()),
            "--queue",
            twin.expression(),
            "--base-queue",
            SequencedRing.class.getName() + "({capacity})",
            "--out",
            out);

    assertThat(exit.code()).as(exit.out() + exit.err()).isEqualTo(1);
    assertThat(Reports.read(out).audit().changes())
        .extracting(Change::kind, change -> change.site().method(), Change::verdict)
        .containsExactly(tuple(ChangeType.WEAKENED, "offer", Verdict.FAIL));
  }

  @Test
  void newQueueMustWorkInAThreadThatDidNotBuildIt() throws IOException {
    SubjectSpec homebound =
        ring(
            "private final int capacity;",
            "private final int capacity; private final Thread builder = Thread.currentThread();",
            "public E poll() {",
            "public E poll() { if (builder != Thread.currentThread()) return null;");
    assertThat(violationsOfNewQueue(homebound)).isEqualTo(1);
    assertThat(violationsOfNewQueue(ring())).isZero();
  }

  private static int violationsOfNewQueue(SubjectSpec spec) {
    return Explorer.explore(NewQueue.scenario(Subject.load(spec)), Options.defaults())
        .violations()
        .size();
  }
}
