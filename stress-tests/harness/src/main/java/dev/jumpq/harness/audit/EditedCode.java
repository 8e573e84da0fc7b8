package dev.jumpq.harness.audit;

import static java.util.stream.Collectors.toMap;

import dev.jumpq.audit.Regressions;
import dev.jumpq.harness.contract.ContractSuite;
import dev.jumpq.harness.contract.LongRunTrial;
import dev.jumpq.harness.faults.FaultSearch;
import dev.jumpq.harness.faults.FaultsSuite;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Progress;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Selection;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Verification;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An edit that is more than a mode can break what no small race shows, such as a limit or a {@code
 * finally}. So it also gets the checks that look for that and are no search, up to their first new
 * failure.
 */
public final class EditedCode {
  /** It is enough to set a queue's counters forward, and too little to pass 2^32 elements. */
  private static final Duration FIRST_LEG = Duration.ofSeconds(8);

  /** A queue that has become slow takes minutes over this check, so the others come first. */
  private static final String EXTREME_SIZES = "queue.extremeSizes";

  private static final String LONG_RUN = LongRunTrial.PROPERTY.name();

  /** Leaves a child JVM, and so ends it, once nothing that it could find would matter. */
  static final class Settled extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** One that fails as in the base passes. One that fails there otherwise is inconclusive. */
  final List<Check> checks = new ArrayList<>();

  final List<String> notes = new ArrayList<>();

  private final AuditWorker task;
  private final ChildJvm jvm;
  private final List<String> jvmArguments;
  private final Deadline end;

  /** Those that fail as in the base, and have yet to show that this hides nothing. */
  private final List<Check> inherited = new ArrayList<>();

  private boolean ranContract;

  public EditedCode(AuditWorker task, ChildJvm jvm, List<String> jvmArguments, Deadline end) {
    this.task = task;
    this.jvm = jvm;
    this.jvmArguments = jvmArguments;
    this.end = end;
  }

  boolean hasFailed() {
    return checks.stream().anyMatch(AuditRun::fails);
  }

  void runContract(Progress progress) {
    if (!ranContract) {
      ranContract = true;
      Selection all =
          new Selection(task.build().subjects(), List.of(), List.of(EXTREME_SIZES, LONG_RUN), null);
      run(new ContractSuite(), all, end.left(), progress);
    }
  }

  void runTheRest(Progress progress) {
    FaultsSuite faults = new FaultsSuite();
    List<String> searched =
        faults.trials().stream()
            .filter(FaultSearch.Source.class::isInstance)
            .flatMap(trial -> trial.properties().stream().map(Property::name))
            .toList();
    run(
        faults,
        new Selection(task.build().subjects(), List.of(), searched, null),
        end.left(),
        progress);
    Selection extreme = new Selection(task.build().subjects(), List.of(EXTREME_SIZES), null);
    run(new ContractSuite(), extreme, end.left(), progress);
    runLong(progress);
    judgeInherited();
  }

  /** A queue gets the rest of the budget only where its first leg raises a suspicion. */
  private void runLong(Progress progress) {
    List<SubjectSpec> subjects = task.build().subjects();
    run(new ContractSuite(), longRunOf(subjects), FIRST_LEG.plusSeconds(subjects.size()), progress);
    for (SubjectSpec subject : subjects) {
      if (longRuns().anyMatch(check -> check.subject().equals(subject.name()) && isNoPass(check))) {
        run(new ContractSuite(), longRunOf(List.of(subject)), end.left(), progress);
      }
    }
    longRuns().flatMap(check -> check.notes().stream()).limit(1).forEach(notes::add);
  }

  private static Selection longRunOf(List<SubjectSpec> subjects) {
    return new Selection(subjects, List.of(LONG_RUN), null);
  }

  private Stream<Check> longRuns() {
    return checks.stream().filter(check -> check.name().equals(LONG_RUN));
  }

  private static boolean isNoPass(Check check) {
    return check.verdict() != Verdict.PASS && !check.unsupported();
  }

  private void run(Suite suite, Selection selection, Duration time, Progress progress) {
    if (hasFailed()) {
      return;
    }
    progress.stage(suite.name());
    Progress receiver =
        new Progress() {
          @Override
          public void finished(Check check) {
            replace(AuditRun.fails(check) ? againstBase(suite, check) : check);
            if (hasFailed()) {
              throw new Settled();
            }
          }
        };
    try {
      verify(suite, selection, time, receiver);
    } catch (Settled failed) {
      // The failure is among the checks.
    }
  }

  private Check againstBase(Suite suite, Check check) {
    Check old = inBase(suite, check);
    if (old.verdict() == Verdict.PASS || old.unsupported()) {
      return check;
    } else if (!AuditRun.fails(old) || !failsAlike(check, old)) {
      String why = AuditRun.fails(old) ? Regressions.UNLIKE : "the base got no verdict on it: ";
      return check.toBuilder()
          .inconclusive(why + check.reason())
          .note("In the base: " + old.reason())
          .build();
    }
    notes.add(Regressions.describeInherited(check.name(), check.reason()));
    inherited.add(check);
    return check.toBuilder().inconclusive(Regressions.MAY_HIDE + check.reason()).build();
  }

  /** A check stops at its first failure, so it passes only if all its walks go as in the base. */
  private void judgeInherited() {
    if (inherited.isEmpty() || hasFailed()) {
      return;
    }
    Map<List<String>, Map<String, Long>> now = countFailures(task.build());
    Map<List<String>, Map<String, Long>> before = countFailures(base());
    for (Check check : inherited) {
      List<String> key = List.of(check.name(), check.subject());
      if (now.containsKey(key) && now.get(key).equals(before.get(key))) {
        replace(
            check.toBuilder().pass().reason(Regressions.INHERITED).note(check.reason()).build());
      }
    }
  }

  /** By the check's name and subject. */
  private Map<List<String>, Map<String, Long>> countFailures(AuditedBuild build) {
    List<String> names = inherited.stream().map(Check::name).toList();
    Selection selection = new Selection(build.subjects(), names, null);
    return verify(new FailureCounts(), selection, end.left(), Progress.SILENT).stream()
        .filter(check -> check.verdict() == Verdict.PASS)
        .collect(toMap(check -> List.of(check.name(), check.subject()), Check::counts));
  }

  private void replace(Check check) {
    checks.removeIf(earlier -> earlier.key().equals(check.key()));
    checks.add(check);
  }

  private AuditedBuild base() {
    return Objects.requireNonNull(task.base());
  }

  /** A wrong result's symptom names only the call, so the values must be equal too. */
  private static boolean failsAlike(Check check, Check old) {
    Set<Symptom> symptoms = check.allSymptoms();
    boolean telling =
        !symptoms.isEmpty()
            && symptoms.stream()
                .noneMatch(
                    each ->
                        each.kind() == SymptomType.WRONG_RESULT
                            || each.kind() == SymptomType.UNDECIDED);
    return old.allSymptoms().containsAll(symptoms)
        && (telling || check.reason().equals(old.reason()));
  }

  private Check inBase(Suite suite, Check check) {
    if (check.name().equals(LONG_RUN)) {
      Check firstLeg = inBase(suite, check, FIRST_LEG);
      if (firstLeg.verdict() == Verdict.PASS) {
        return firstLeg;
      }
    }
    return inBase(suite, check, end.left());
  }

  /** Its trial may decide other checks too. */
  private Check inBase(Suite suite, Check check, Duration time) {
    List<SubjectSpec> twin =
        base().subjects().stream().filter(each -> each.name().equals(check.subject())).toList();
    Selection selection = new Selection(twin, List.of(check.name()), null);
    return verify(suite, selection, time, Progress.SILENT).stream()
        .filter(old -> old.name().equals(check.name()))
        .findFirst()
        .orElseThrow();
  }

  private List<Check> verify(Suite suite, Selection selection, Duration time, Progress receiver) {
    Deadline limit = Deadline.after(Collections.min(List.of(time, end.left())));
    // Only the long run lasts until the optimising compiler has paid for itself.
    ChildJvm child = selection.checks().contains(LONG_RUN) ? jvm : jvm.forBriefWork();
    try {
      return new Verification(selection, child, task.seed(), jvmArguments, receiver)
          .run(List.of(suite), limit);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted during the suite " + suite.name(), interrupted);
    }
  }

  /** Lays a new failure, or a check without a verdict, at the door of each edit. */
  Audit judge(Audit audit, List<Boolean> edits) {
    Optional<Check> worst =
        checks.stream().filter(EditedCode::isNoPass).min(Comparator.comparing(Check::verdict));
    if (worst.isEmpty()) {
      return audit;
    }
    List<Change> changes =
        IntStream.range(0, edits.size())
            .mapToObj(
                index ->
                    edits.get(index)
                        ? judge(audit.changes().get(index), worst.get())
                        : audit.changes().get(index))
            .toList();
    return audit.withChanges(changes);
  }

  private static Change judge(Change change, Check check) {
    boolean fails = AuditRun.fails(check);
    if (change.verdict() == Verdict.FAIL || (!fails && change.verdict() != Verdict.PASS)) {
      return change;
    }
    return new Change(
        change.kind(),
        change.before(),
        change.after(),
        fails ? Verdict.FAIL : Verdict.INCONCLUSIVE,
        "%s %s: %s".formatted(check.name(), fails ? "fails" : "has no verdict", check.reason()),
        fails ? check.traces().stream().findFirst().orElse(null) : null,
        !fails && change.alsoInBase());
  }
}
