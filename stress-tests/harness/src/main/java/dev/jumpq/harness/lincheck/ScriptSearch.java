package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.Scripts;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spends a trial's time on scripts until one goes wrong, and then shrinks that one.
 *
 * <p>It works in rounds, each with more scripts and more runs of each. The seed fixes them all and
 * the time only cuts them short, so a rerun with more time repeats every interleaving.
 */
final class ScriptSearch {
  /** The runs that a fixed script gets however late it is. */
  private static final int LEAST_RUNS = 30;

  /** The model checker keeps a tree that grows with each run, so the rounds stop growing. */
  private static final int DEEPEST_ROUND = 3;

  private static final int FIRST_GENERATED_SCRIPTS = 6;

  /** The most of the time left that a round's fixed scripts take. */
  private static final double FIXED_PART = 0.8;

  private static final Duration LONGEST_SHRINKING = Duration.ofSeconds(3);
  private static final Duration SHORTEST_SHRINKING = Duration.ofMillis(500);
  private static final int SHRINKING_PARTS_OF_SUITE = 8;

  private final Engine engine;
  private final Session session;
  private final RunCounts counts;
  private int round;
  private boolean spoiled;

  ScriptSearch(Engine engine, Session session, RunCounts counts) {
    this.engine = engine;
    this.session = session;
    this.counts = counts;
  }

  @Nullable FailedRun through(Scripts source) throws Exception {
    List<Script> fixed = source.fixed();
    Iterator<Script> generated = source.generated(session.seed()).iterator();
    for (round = 0; ; round++) {
      FailedRun failure = throughFixed(fixed);
      for (int left = FIRST_GENERATED_SCRIPTS << depth();
          failure == null && left > 0 && !session.deadline().passed() && generated.hasNext();
          left--) {
        failure = run(generated.next(), 1, engine.firstRuns << depth(), session.deadline());
      }
      if (failure != null || session.deadline().passed() || !generated.hasNext()) {
        return failure;
      }
    }
  }

  private @Nullable FailedRun throughFixed(List<Script> fixed) throws Exception {
    Deadline end = Deadline.after(session.deadline().share(FIXED_PART, 1));
    FailedRun failure = null;
    for (int i = 0; i < fixed.size() && failure == null; i++) {
      Deadline until = Deadline.after(end.share(1, fixed.size() - i));
      failure = run(fixed.get(i), round == 0 ? LEAST_RUNS : 1, mostRuns(), until);
    }
    return failure;
  }

  private int depth() {
    return Math.min(round, DEEPEST_ROUND);
  }

  private int mostRuns() {
    return engine.firstRuns << (2 * depth());
  }

  /** Simplifies the script for as long as a simpler one still goes wrong. */
  FailedRun shrink(FailedRun failure) throws Exception {
    Duration affordable = session.suiteDeadline().share(1, SHRINKING_PARTS_OF_SUITE);
    Deadline end =
        Deadline.after(
            Collections.min(List.of(LONGEST_SHRINKING, affordable.plus(SHORTEST_SHRINKING))));
    return failure
        .script()
        .shrink(
            failure,
            session.subject(),
            () -> !end.passed() && !spoiled,
            simpler -> {
              FailedRun again = run(simpler, 1, mostRuns(), end);
              spoiled = again != null && !again.canShrink();
              if (spoiled) {
                session.spoilJvm();
              }
              return spoiled ? null : again;
            });
  }

  private @Nullable FailedRun run(Script script, int least, int most, Deadline until)
      throws Exception {
    // The seed includes the expression, so that the shapes of one queue sample different
    // interleavings.
    long seed = Objects.hash(session.seed(), round, session.subject().spec().expression());
    try (Runs runs = new Runs(engine, script, session.subject(), seed)) {
      FailedRun failure = null;
      while (failure == null
          && runs.canGoOn()
          && (runs.count() < least || (runs.count() < most && !until.passed()))) {
        failure = runs.next();
        session.progress();
      }
      counts.add(script, runs);
      return failure;
    }
  }
}
