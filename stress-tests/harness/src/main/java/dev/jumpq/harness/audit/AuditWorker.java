package dev.jumpq.harness.audit;

import dev.jumpq.audit.Build;
import dev.jumpq.audit.ChangeAudit;
import dev.jumpq.audit.FullAudit;
import dev.jumpq.audit.UnweakenedRun;
import dev.jumpq.audit.code.AuditScope;
import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.audit.code.Inventory;
import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Shard;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work of {@code audit} in a child JVM.
 *
 * @param base the build to compare with; null for a full audit
 */
public record AuditWorker(
    AuditedBuild build,
    @Nullable AuditedBuild base,
    UserTests tests,
    Shard shard,
    long seed,
    int depth,
    long endEpochMillis)
    implements ChildTask<AuditWorker.Update> {
  private static final long TICK_MILLIS = 100;

  /** After this many ticks in which no search moved, a call that has not returned is given up. */
  private static final int PATIENCE = 100;

  /** Most faulty edits fail a scenario within this much CPU time, and then need no suite. */
  private static final Duration HEAD_START = Duration.ofSeconds(4);

  /** The call graph of a large library is followed by recursion. */
  private static final long STACK_BYTES = 256L << 20;

  /**
   * All that has been found so far, so that a worker which is cut off loses little.
   *
   * @param edits for each of the audit's changes, whether it is more than a mode
   */
  public record Findings(
      List<Check> checks, List<String> notes, @Nullable Audit audit, List<Boolean> edits) {
    static final Findings NONE = new Findings(List.of(), List.of(), null, List.of());
  }

  /**
   * A message to the parent.
   *
   * @param stage what comes next; empty in the last
   * @param findings null if they have not changed
   * @param stuck the stack of a call that does not return, for which the worker gives up; or empty
   * @param pastHeadStart whether so much has been searched that no quick failure is likely
   */
  public record Update(
      String stage, @Nullable Findings findings, String stuck, boolean pastHeadStart) {
    Update(String stage, @Nullable Findings findings) {
      this(stage, findings, "", false);
    }
  }

  /** Shapes of one queue share their sites. */
  public String label() {
    return build.subjects().size() == 1 ? build.subjects().get(0).name() : "";
  }

  /** Set-ups run on the real JVM, where nothing can end a loop. So this thread only watches. */
  @Override
  public void run(Consumer<Update> parent) throws InterruptedException, ExecutionException {
    Deadline end = Deadline.atEpochMillis(endEpochMillis);
    LongAdder beats = new LongAdder();
    BooleanSupplier outOfTime =
        () -> {
          beats.increment();
          return end.passed();
        };
    FutureTask<Findings> work =
        new FutureTask<>(
            () -> base == null ? auditAll(outOfTime, parent) : compare(base, outOfTime, parent));
    Thread thread = new Thread(null, work, "audit", STACK_BYTES);
    thread.start();
    boolean early = base != null;
    for (int silence = 0; thread.isAlive(); thread.join(TICK_MILLIS)) {
      if (early && isPastHeadStart()) {
        early = false;
        parent.accept(new Update("scenarios", null, "", true));
      }
      silence = beats.sumThenReset() > 0 ? 0 : silence + 1;
      String stuck = silence > PATIENCE ? stuckCall() : "";
      if (!stuck.isEmpty() && beats.sum() == 0) {
        parent.accept(new Update("", null, stuck, false));
        return;
      }
    }
    parent.accept(new Update("", work.get()));
  }

  private static boolean isPastHeadStart() {
    Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(HEAD_START);
    return used.compareTo(HEAD_START) >= 0;
  }

  private static String stuckCall() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("audit")
          && Stacks.staysIn(List.of(thread), Classpaths::isIsolated)) {
        return "A set-up was here:" + Stacks.frames(thread.getStackTrace());
      }
    }
    return "";
  }

  private Findings auditAll(BooleanSupplier outOfTime, Consumer<Update> parent) throws IOException {
    List<Subject> subjects = load(build);
    Build code = new Build(new Inventory(scopeOf(build, subjects)), seed, outOfTime);
    parent.accept(new Update("scenarios", null));
    QueueProbes queue = new QueueProbes(subjects, List.of(), seed, depth);
    UnweakenedRun unweakened =
        UnweakenedRun.of(code, concat(tests.probes(build, null), queue.all()), depth);
    List<Check> checks = concat(queue.unfit, unweakened.checks());
    Findings first = new Findings(checks, List.of(), null, List.of());
    FullAudit audit =
        new FullAudit(code, unweakened, shard, stage -> parent.accept(new Update(stage, first)));
    return new Findings(checks, List.of(), audit.result(), List.of());
  }

  private Findings compare(AuditedBuild old, BooleanSupplier outOfTime, Consumer<Update> parent)
      throws IOException {
    List<Subject> subjects = load(build);
    List<Subject> inBase = load(old);
    Differences differences = Differences.between(scopeOf(old, inBase), scopeOf(build, subjects));
    Consumer<ChangeAudit> report =
        audit -> parent.accept(new Update("scenarios", findings(audit, old, List.of())));
    ChangeAudit audit = new ChangeAudit(differences, shard, seed, outOfTime, report);
    report.accept(audit);
    // A size that walks the queue may still be exact, and the base shows where it is.
    concat(subjects, inBase).stream()
        .filter(subject -> subject.has(Trait.SIZE))
        .forEach(subject -> subject.assume(Trait.EXACT_SIZE));
    QueueProbes queue = new QueueProbes(subjects, inBase, seed, depth);
    boolean edited = !audit.differences.stream().allMatch(Difference::isOnlyAMode);
    audit.run(Stream.concat(Stream.of(tests.probes(build, old)), queue.batches(edited)), depth);
    return findings(audit, old, queue.unfit);
  }

  private static Findings findings(ChangeAudit audit, AuditedBuild old, Collection<Check> unfit) {
    return new Findings(
        concat(unfit, audit.checks()),
        audit.notes(),
        audit.result(String.join(File.pathSeparator, old.classpath())),
        audit.differences.stream().map(difference -> !difference.isOnlyAMode()).toList());
  }

  private static List<Subject> load(AuditedBuild build) {
    return build.subjects().stream().map(Subject::load).toList();
  }

  private AuditScope scopeOf(AuditedBuild stated, List<Subject> subjects) throws IOException {
    AuditScope scope = QueueProbes.scopeOf(subjects, stated.classpath());
    return tests.chosen().isEmpty() ? scope : tests.widen(scope, stated);
  }

  private static <T> List<T> concat(Collection<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
