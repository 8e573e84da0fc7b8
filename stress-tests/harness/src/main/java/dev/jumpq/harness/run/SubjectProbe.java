package dev.jumpq.harness.run;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Platforms;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Platform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds each subject once in the JVM under test, so that bad input stops a run at its start. */
public record SubjectProbe(List<SubjectSpec> subjects) implements ChildTask<SubjectProbe.Answer> {
  private static final Duration LIMIT = Duration.ofSeconds(20);

  /** A shorter wait says that the budget is too small, and nothing about the queue. */
  private static final Duration LEAST_WAIT = Duration.ofSeconds(3);

  /** The first answer comes before any subject is built, and is not complete. */
  public record Answer(Platform platform, boolean complete, @Nullable String problem) {}

  /**
   * The platform as the JVM under test sees it, as far as that is known by {@code end}.
   *
   * @throws BadInputException if that JVM does not start or a subject cannot be built there
   */
  public static Platform probe(ChildJvm jvm, List<SubjectSpec> subjects, Deadline end)
      throws InterruptedException {
    List<Answer> answers = new ArrayList<>();
    Duration limit = Collections.min(List.of(LIMIT, end.cutOff().left()));
    ChildJvm.Ending ending = jvm.run(new SubjectProbe(subjects), answers::add, limit);
    boolean tooEarly =
        ending.cause() == ChildJvm.Cause.OUT_OF_TIME
            && limit.compareTo(answers.isEmpty() ? LIMIT : LEAST_WAIT) < 0;
    if (tooEarly || ending.cause() == ChildJvm.Cause.INTERRUPTED) {
      return answers.isEmpty() ? Platform.UNKNOWN : answers.get(0).platform();
    }
    if (answers.isEmpty()) {
      throw new BadInputException(
          "%s did not run the harness, which needs Java 17 or later (exit %d): %s"
              .formatted(jvm.java(), ending.exitCode(), ending.output()));
    }
    Answer last = answers.get(answers.size() - 1);
    if (last.problem() != null) {
      throw new BadInputException(last.problem());
    }
    if (!last.complete()) {
      throw new BadInputException(
          ending.cause() == ChildJvm.Cause.OUT_OF_TIME
              ? "the queue's constructor did not return within " + limit.toSeconds() + " s"
              : "the queue's constructor ended the JVM with exit " + ending.exitCode());
    }
    return last.platform();
  }

  @Override
  public void run(Consumer<Answer> parent) {
    Platform platform = Platforms.current();
    parent.accept(new Answer(platform, false, null));
    try {
      subjects.forEach(spec -> Subject.load(spec).create(4, 8));
      parent.accept(new Answer(platform, true, null));
    } catch (BadInputException refused) {
      parent.accept(new Answer(platform, true, Stacks.line(String.valueOf(refused.getMessage()))));
    }
  }
}
