package dev.jumpq.harness.ports;

import dev.jumpq.harness.hardware.OutcomeTally;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.litmus.LitmusTrial;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Session;
import dev.jumpq.reports.model.Check;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Runs one litmus test on a port, with a new queue for each sample. */
record PortLitmusTrial(LitmusTest test) implements LitmusTrial, PortTrial {
  private static final int FIRST_SAMPLES = 512;
  private static final int MOST_CALLS_IN_A_JOB = 100_000;

  /** A job grows until it takes this long, so a port whose queues are large gets few at once. */
  private static final Duration LONG_JOB = Duration.ofMillis(100);

  /** With fewer samples, a test has shown too little to pass. */
  private static final int LEAST_SAMPLES = 1_000;

  /** How much longer a test may take for a second outcome, and for each actor to lead a job. */
  private static final Duration EXTENSION = Duration.ofSeconds(2);

  @Override
  public Check.Builder sample(Session session, Check.Builder check)
      throws ReflectiveOperationException, InterruptedException {
    LitmusCalls calls = new LitmusCalls(test, Port.of(session.subject()));
    if (calls.racesIsClosed()) {
      return check.notSupported("a port has no isClosed");
    }
    runJobs(calls, session, check);
    int cpus = Runtime.getRuntime().availableProcessors();
    if (test.actors() > cpus) {
      check.note("Its %d actors took turns on %d CPUs.".formatted(test.actors(), cpus));
    }
    return check.coveredBy("");
  }

  private void runJobs(LitmusCalls calls, Session session, Check.Builder check)
      throws ReflectiveOperationException, InterruptedException {
    OutcomeTally tally = new OutcomeTally(test);
    // Seeds in a row make the driver take turns between its ways to pace the threads.
    int seed = (int) session.seed();
    Deadline extended = Deadline.after(session.deadline().left().plus(EXTENSION));
    Map<IntBuffer, String> outcomes = new HashMap<>();
    Map<String, String> examples = new HashMap<>();
    int samples = FIRST_SAMPLES;
    long taken = 0;
    int jobsDue = 2 * test.actors();
    do {
      PortJob job = calls.job(samples, seed++);
      Deadline quick = Deadline.after(LONG_JOB);
      JobEnding ending =
          Port.of(session.subject()).driver.run(job, session.deadline(), session::progress);
      if (!ending.finished()) {
        ending.explain(tally.judge(check));
        return;
      }
      Map<String, Long> counts = new HashMap<>();
      for (int sample = 0; sample < samples; sample++) {
        IntBuffer answers = ending.answers().ofSample(sample);
        String outcome = outcomes.get(answers);
        if (outcome == null) {
          outcome = calls.outcome(answers);
          outcomes.put(answers, outcome);
          examples.putIfAbsent(outcome, ending.answers().describe(sample));
        }
        counts.merge(outcome, 1L, Long::sum);
      }
      counts.forEach(tally::add);
      taken += samples;
      jobsDue--;
      boolean grows = !quick.passed() && 4 * samples * job.callsPerSample() <= MOST_CALLS_IN_A_JOB;
      samples *= grows ? 4 : 1;
    } while (tally.violation().isEmpty()
        && !(tally.raced() && jobsDue <= 0 ? session.deadline() : extended).passed());
    tally.judge(check);
    if (tally.violation().isEmpty() && taken < LEAST_SAMPLES) {
      check.inconclusive("only " + taken + " samples");
    }
    tally.violation().ifPresent(outcome -> check.details(examples.getOrDefault(outcome.id(), "")));
  }
}
