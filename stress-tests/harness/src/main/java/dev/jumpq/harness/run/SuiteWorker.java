package dev.jumpq.harness.run;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.ParentLink;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The child JVM of a suite: runs jobs in order and sends each check as it is decided. */
public final class SuiteWorker {
  /** One trial, by its place in the suite, on one subject. */
  record Job(int trial, SubjectSpec subject) {}

  /** The end is on the wall clock, which both JVMs share, so that start-up counts too. */
  record Order(String suiteClass, List<Job> jobs, long seed, long endEpochMillis) {}

  private SuiteWorker() {}

  public static void main(String[] arguments) throws Exception {
    Order order = ParentLink.request(Order.class);
    Deadline end = Deadline.atEpochMillis(order.endEpochMillis());
    Suite suite =
        Class.forName(order.suiteClass()).asSubclass(Suite.class).getConstructor().newInstance();
    List<? extends Trial> trials = suite.trials();
    Map<SubjectSpec, Subject> subjects = new HashMap<>();
    double weightLeft =
        order.jobs().stream().mapToDouble(job -> trials.get(job.trial()).weight()).sum();
    for (Job job : order.jobs()) {
      Trial trial = trials.get(job.trial());
      Session session =
          new Session(
              suite.name(),
              trial,
              subjects.computeIfAbsent(job.subject(), Subject::load),
              order.seed(),
              Deadline.after(end.share(trial.weight(), weightLeft)),
              end,
              ParentLink::send);
      weightLeft -= trial.weight();
      Watchdog.supervise(trial, session);
      if (session.spoiled()) {
        break;
      }
    }
    ParentLink.leave();
  }
}
