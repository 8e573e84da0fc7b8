package dev.jumpq.harness.run;

import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Check;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A suite's work in a child JVM: runs jobs in order and sends each check as it is decided.
 *
 * @param endEpochMillis on the wall clock, which both JVMs share, so that start-up counts too
 */
record SuiteWorker(String suiteClass, List<Job> jobs, long seed, long endEpochMillis)
    implements ChildTask<Check> {
  /** One trial, by its place in the suite, on one subject. */
  record Job(int trial, SubjectSpec subject) {}

  @Override
  public void run(Consumer<Check> parent)
      throws ReflectiveOperationException, InterruptedException {
    Deadline end = Deadline.atEpochMillis(endEpochMillis);
    Suite suite = Class.forName(suiteClass).asSubclass(Suite.class).getConstructor().newInstance();
    List<? extends Trial> trials = suite.trials();
    Map<SubjectSpec, Subject> subjects = new HashMap<>();
    double weightLeft = jobs.stream().mapToDouble(job -> trials.get(job.trial()).weight()).sum();
    for (Job job : jobs) {
      Trial trial = trials.get(job.trial());
      Session session =
          new Session(
              suite.name(),
              trial,
              subjects.computeIfAbsent(job.subject(), suite::load),
              seed,
              Deadline.after(end.share(trial.weight(), weightLeft)),
              end,
              parent);
      weightLeft -= trial.weight();
      Watchdog.supervise(trial, session);
      if (session.spoiled()) {
        break;
      }
    }
  }
}
