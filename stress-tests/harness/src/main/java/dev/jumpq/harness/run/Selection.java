package dev.jumpq.harness.run;

import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Shard;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which trials run on which subjects.
 *
 * @param checks names of checks or of groups such as {@code claim}; empty for all
 * @param skipped names of checks or groups to leave out
 */
public record Selection(
    List<SubjectSpec> subjects, List<String> checks, List<String> skipped, @Nullable Shard shard) {
  /** A selection that skips nothing. */
  public Selection(List<SubjectSpec> subjects, List<String> checks, @Nullable Shard shard) {
    this(subjects, checks, List.of(), shard);
  }

  /** Whether {@code pattern} is the check's name, or the group before one of its dots. */
  public static boolean names(String pattern, String check) {
    return check.equals(pattern) || check.startsWith(pattern + ".");
  }

  /** Whether any check of this suite is selected. */
  public boolean includes(Suite suite) {
    return !jobs(suite).isEmpty();
  }

  /** The properties of a trial that are not skipped. */
  List<Property> properties(Trial trial) {
    return trial.properties().stream()
        .filter(property -> skipped.stream().noneMatch(name -> names(name, property.name())))
        .toList();
  }

  /** Trial by trial, so that subjects fare alike when time runs short. */
  List<SuiteWorker.Job> jobs(Suite suite) {
    List<SuiteWorker.Job> jobs = new ArrayList<>();
    List<? extends Trial> trials = suite.trials();
    for (int trial = 0; trial < trials.size(); trial++) {
      List<Property> properties = properties(trials.get(trial));
      for (int subject = 0; subject < subjects.size(); subject++) {
        if (asked(properties) && inShard(properties.get(0), subject)) {
          jobs.add(new SuiteWorker.Job(trial, subjects.get(subject)));
        }
      }
    }
    return jobs;
  }

  private boolean asked(List<Property> properties) {
    return properties.stream()
        .anyMatch(p -> checks.isEmpty() || checks.stream().anyMatch(name -> names(name, p.name())));
  }

  /** By name and not by suite, so that both engines of a litmus test land in one shard. */
  private boolean inShard(Property property, int subject) {
    return shard == null || shard.holds(property.name().hashCode() + subject);
  }
}
