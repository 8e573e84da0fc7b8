package dev.jumpq.harness.audit;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.ParentLink;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The child JVM of {@code audit}. */
public final class AuditWorker {
  /**
   * What to audit.
   *
   * @param base the class path to compare with; empty for a full audit
   */
  record Order(
      List<SubjectSpec> subjects, List<String> base, long seed, int depth, long endEpochMillis) {
    /** Shapes of one queue share their sites. */
    String label() {
      return subjects.size() == 1 ? subjects.get(0).name() : "";
    }

    List<SubjectSpec> inBase() {
      return subjects.stream().map(subject -> subject.withClasspath(base)).toList();
    }
  }

  /**
   * What has been found since the last message. The one with the audit is the last.
   *
   * @param stage what comes next
   */
  record News(String stage, List<Check> checks, List<String> notes, @Nullable Audit audit) {
    static News next(String stage) {
      return new News(stage, List.of(), List.of(), null);
    }
  }

  private AuditWorker() {}

  public static void main(String[] arguments) throws IOException {
    audit(ParentLink.request(Order.class), ParentLink::send);
    ParentLink.leave();
  }

  static void audit(Order order, Consumer<News> news) {
    Deadline end = Deadline.atEpochMillis(order.endEpochMillis());
    Build build = new Build(order.subjects(), order.seed(), order.depth(), end);
    news.accept(new News("scenarios", build.unfit, List.of(), null));
    Survey survey = new Survey(build);
    if (order.base().isEmpty()) {
      List<Check> scenarios =
          survey.byCheck().stream().map(each -> Survey.check(each).build()).toList();
      news.accept(new News("", scenarios, List.of(), null));
      Audit audit = new FullAudit(build, survey, stage -> news.accept(News.next(stage))).result();
      news.accept(new News("", List.of(), List.of(), audit));
    } else {
      news.accept(News.next("base"));
      ChangeAudit changes =
          new ChangeAudit(
              build, survey, new Build(order.inBase(), order.seed(), order.depth(), end));
      Audit audit = changes.result(order.base());

      List<String> notes =
          Digest.group(changes.regressions.inherited, fault -> fault.probe().name())
              .values()
              .stream()
              .map(faults -> Regressions.describeInherited(faults.get(0)))
              .toList();
      news.accept(new News("", changes.regressions.checks(), notes, audit));
    }
  }
}
