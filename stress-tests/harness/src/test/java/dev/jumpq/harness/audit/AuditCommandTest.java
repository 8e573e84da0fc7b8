package dev.jumpq.harness.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.AuditedSite.Answer;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Change.ChangeType;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.model.Verdict;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditCommandTest {
  private static final String ORIGINAL = OwnQueue.classpath().get(0);

  @TempDir Path out;

  private Harness.Exit compare(Object build, Object base, Object... more) {
    Object[] arguments = {
      "audit",
      "--jvm-arg=-XX:TieredStopAtLevel=1", // A run this short ends before C2 pays.
      "--classpath",
      build,
      "--base",
      base,
      "--out",
      out,
      "--queue",
      OwnQueue.shape("bounded").expression()
    };
    return Harness.command(Stream.concat(Stream.of(arguments), Stream.of(more)).toArray());
  }

  private Audit audit() {
    return Reports.read(out).audit();
  }

  @Test
  void harmfulChangeComesWithItsCounterexampleAndItsLine() {
    Harness.Exit exit =
        compare(Controls.classes("consumer-index-opaque+harmless-acquire"), ORIGINAL);

    assertThat(exit.code()).as(exit.out()).isEqualTo(1);
    assertThat(audit().changes())
        .extracting(change -> change.site().method(), Change::kind)
        .containsExactly(
            tuple("advanceConsumer", ChangeType.WEAKENED), tuple("close", ChangeType.WEAKENED));
    Change harmful = audit().changes().get(0);
    assertThat(harmful.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(audit().changes().get(1).verdict()).isNotEqualTo(Verdict.FAIL);
    assertThat(harmful.counterexample().steps())
        .filteredOn(Trace.Step::highlight)
        .anyMatch(step -> step.location().equals("MpscQueue.java:" + harmful.site().line()));
    assertThat(
            audit()
                .sources()
                .get("dev/jumpq/MpscQueue.java")
                .lines()
                .toList()
                .get(harmful.site().line() - 1))
        .contains("CONSUMER_INDEX.setOpaque");
    assertThat(out.resolve("summary.md")).content().contains("harmful", "advanceConsumer", "STALE");
  }

  @ParameterizedTest
  @CsvSource({
    "harmless-acquire, 0, WEAKENED, searched exhaustively",
    "empty-without-fence, 1, REMOVED, linearizable.Size fails",
    "index-loads-swapped, 1, REORDERED, fails",
    "resize-never-unlocked, 1, REMOVED, fails",
    "link-not-cut, 1, REMOVED, memory.nodesAfterPoll fails",
    "store-store-for-release, 3, ADDED, storeStoreFence",
    "plain-limit, 3, WEAKENED, blind spot",
    "unreached-fence, 3, ADDED, no scenario reaches"
  })
  void judgesAChange(String patch, int code, ChangeType kind, String reason) {
    Harness.Exit exit = compare(Controls.classes(patch), ORIGINAL);
    assertThat(exit.code()).as(exit.out()).isEqualTo(code);
    assertThat(audit().changes())
        .as(exit.out())
        .anyMatch(
            change ->
                change.kind() == kind
                    && change.verdict().exitCode() == code
                    && change.reason().contains(reason));
  }

  @Test
  void faultOfTheBaseIsReportedAsSuchAndHidesNoNewOne() {
    Path base = Controls.classes("resize-end-release");
    Harness.Exit exit = compare(Controls.classes("resize-end-release+harmless-acquire"), base);
    assertThat(exit.code()).as(exit.out()).isZero();
    assertThat(exit.out()).contains("The base has this fault too: wakeup.HandshakeWithGrowth");
    assertThat(audit().changes()).singleElement().matches(Change::alsoInBase);

    assertThat(compare(Controls.classes("resize-end-opaque"), base, "--overwrite").code())
        .isEqualTo(1);
  }

  @Test
  void budgetThatRunsOutIsNoPass() {
    assertThat(compare(Controls.classes("harmless-acquire"), ORIGINAL, "--budget", "1s").code())
        .isEqualTo(3);
  }

  @Test
  void baseWithoutTheQueueIsBadInput(@TempDir Path empty) {
    Harness.Exit exit = compare(ORIGINAL, empty);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.err()).contains("--base", "unknown class").hasLineCount(1);
  }

  @Test
  void findsWhatJcToolsNeedsAtEachCallerOfAHelper() {
    Harness.command(
        "audit",
        "--classpath",
        Harness.locationOf(MpscChunkedArrayQueue.class),
        "--queue",
        MpscChunkedArrayQueue.class.getName() + "({chunk},{capacity})",
        "--out",
        out);

    assertThat(audit().sites())
        .filteredOn(site -> site.answer() == Answer.NEEDED)
        .allMatch(site -> site.counterexample() != null)
        .extracting(AuditedSite::method, AuditedSite::field, AuditedSite::via)
        .contains(
            tuple("offer", "Object[]", "soRefElement"),
            tuple("resize", "Object[] = JUMP", "soRefElement"),
            tuple("resize", "producerIndex", "soProducerIndex"),
            tuple("poll", "consumerIndex", "soConsumerIndex"));
    assertThat(audit().sites())
        .filteredOn(site -> site.method().equals("fill"))
        .isNotEmpty()
        .allMatch(site -> site.scenarios().contains("linearizable.Fill"));
    assertThat(audit().sites())
        .filteredOn(site -> site.field().endsWith("JUMP"))
        .singleElement()
        .matches(jump -> jump.readBy().stream().anyMatch(id -> id.contains(".poll:")));
    assertThat(audit().combination().verdict()).isEqualTo(Verdict.FAIL);
  }
}
