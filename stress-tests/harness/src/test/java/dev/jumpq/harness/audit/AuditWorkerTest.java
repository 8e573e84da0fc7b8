package dev.jumpq.harness.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jumpq.harness.audit.AuditWorker.Findings;
import dev.jumpq.harness.audit.AuditWorker.Update;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.AuditedSite.Answer;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Change.ChangeType;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Audits of real queues. They run in this JVM, so that they share the explorer's compiled code. */
class AuditWorkerTest {
  private static final SubjectSpec ORIGINAL = OwnQueue.shape("bounded");

  static Findings audit(SubjectSpec subject, @Nullable SubjectSpec base) throws Exception {
    long end = Deadline.after(Duration.ofMinutes(10)).epochMillis();
    AuditedBuild old = base == null ? null : build(base);
    List<Update> updates = new ArrayList<>();
    new AuditWorker(build(subject), old, UserTests.NONE, new Shard(1, 1), 1, 1, end)
        .run(updates::add);
    return updates.get(updates.size() - 1).findings();
  }

  private static AuditedBuild build(SubjectSpec subject) {
    return new AuditedBuild(subject.classpath(), List.of(subject));
  }

  private static SubjectSpec patched(String patch) {
    return ORIGINAL.withClasspath(List.of(Controls.classes(patch).toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "empty-without-fence, FAIL, REMOVED, linearizable.Size fails",
    "index-loads-swapped, FAIL, REORDERED, fails",
    "resize-never-unlocked, FAIL, REMOVED, fails",
    "store-store-for-release, INCONCLUSIVE, ADDED, storeStoreFence",
    "plain-limit, INCONCLUSIVE, WEAKENED, a data race between",
    "unreached-fence, NOT_RUN, ADDED, no scenario reaches"
  })
  void judgesAChange(String patch, Verdict verdict, ChangeType kind, String reason)
      throws Exception {
    assertThat(audit(patched(patch), ORIGINAL).audit().changes())
        .anyMatch(
            change ->
                change.kind() == kind
                    && change.verdict() == verdict
                    && change.reason().contains(reason));
  }

  @Test
  void faultOfTheBaseIsReportedAsSuchAndHidesNoNewOne() throws Exception {
    SubjectSpec base = patched("resize-end-release");
    Findings harmless = audit(patched("resize-end-release+harmless-acquire"), base);
    assertThat(harmless.checks())
        .allMatch(check -> check.verdict() == Verdict.PASS || check.unsupported());
    assertThat(harmless.notes())
        .anyMatch(note -> note.startsWith("The base has this fault too: wakeup."));
    assertThat(harmless.audit().changes())
        .singleElement()
        .matches(change -> change.verdict() == Verdict.PASS && change.alsoInBase())
        .matches(change -> change.reason().contains("searched exhaustively"));

    assertThat(audit(patched("resize-end-opaque"), base).audit().changes())
        .extracting(Change::verdict)
        .contains(Verdict.FAIL)
        .doesNotContain(Verdict.PASS);
  }

  @Test
  void findsWhatJcToolsNeedsAtEachCallerOfAHelper() throws Exception {
    Audit audit =
        audit(Harness.subject(MpscChunkedArrayQueue.class, "{chunk},{capacity}"), null).audit();

    assertThat(audit.sites())
        .filteredOn(site -> site.answer() == Answer.NEEDED)
        .allMatch(site -> site.counterexample() != null)
        .extracting(AuditedSite::method, AuditedSite::field, AuditedSite::via)
        .contains(
            tuple("offer", "Object[]", "soRefElement"),
            tuple("resize", "Object[] = JUMP", "soRefElement"),
            tuple("resize", "producerIndex", "soProducerIndex"),
            tuple("poll", "consumerIndex", "soConsumerIndex"));
    assertThat(audit.sites())
        .filteredOn(site -> site.method().equals("fill"))
        .isNotEmpty()
        .allMatch(site -> site.scenarios().contains("linearizable.Fill"));
    assertThat(audit.sites())
        .filteredOn(site -> site.field().endsWith("JUMP"))
        .singleElement()
        .matches(jump -> jump.readBy().stream().anyMatch(id -> id.contains(".poll:")));
    assertThat(audit.sites())
        .extracting(AuditedSite::weakestPassing)
        .contains("volatile on Unsafe; acquire with a VarHandle")
        .doesNotContain("acquire", "opaque");
    assertThat(audit.combination().verdict()).isEqualTo(Verdict.FAIL);
  }
}
