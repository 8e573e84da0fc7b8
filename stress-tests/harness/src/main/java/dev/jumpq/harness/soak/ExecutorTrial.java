package dev.jumpq.harness.soak;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A {@link ThreadPoolExecutor} on the queue is shut down while tasks come and are withdrawn. */
final class ExecutorTrial implements SingleTrial {
  private static final Property PROPERTY =
      new Property(
          "executor.tasks",
          "Under a ThreadPoolExecutor of 1 to 4 threads, each accepted task runs, is removed or comes back from shutdownNow, exactly once, and the pool terminates.");

  private static final int LEAST_ROUNDS = 8;
  private static final int MOST_TASKS = 2_000;

  /** Counts the ways in which it has left the queue. */
  private static final class Task implements Runnable {
    final AtomicInteger exits = new AtomicInteger();
    boolean accepted;

    @Override
    public void run() {
      exits.incrementAndGet();
    }
  }

  @Override
  public Property property() {
    return PROPERTY;
  }

  @Override
  public List<Trait> needs() {
    return List.of(Trait.MANY_CONSUMERS, Trait.TAKE, Trait.DRAIN_TO);
  }

  @Override
  public Duration patience() {
    return Duration.ofSeconds(5);
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check)
      throws InterruptedException, ExecutionException {
    Random random = new Random(session.seed());
    int rounds = 0;
    for (; rounds < LEAST_ROUNDS || !session.deadline().passed(); rounds++) {
      session.progress();
      Optional<String> problem = round(session, random, 1 + rounds % 4);
      if (problem.isPresent()) {
        return check.fail(problem.get()).symptom(Symptom.of(SymptomType.WRONG_RESULT, ""));
      }
    }
    return check.count("shutdowns", rounds).pass();
  }

  private static Optional<String> round(Session session, Random random, int threads)
      throws InterruptedException, ExecutionException {
    Queue<Throwable> thrown = new ConcurrentLinkedQueue<>();
    Queue<Runnable> queue = session.subject().create(2 << random.nextInt(5), 64);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            MILLISECONDS,
            (BlockingQueue<Runnable>) queue,
            body -> daemon(body, thrown));
    List<Task> tasks = IntStream.range(0, MOST_TASKS).mapToObj(i -> new Task()).toList();
    Task last = tasks.get(random.nextInt(MOST_TASKS));
    Thread stopper = daemon(() -> pool.shutdownNow().forEach(Runnable::run), thrown);
    for (Task task : tasks) {
      try {
        pool.execute(task);
        task.accepted = true;
      } catch (RejectedExecutionException fullOrShutDown) {
        task.accepted = false;
      }
      if (task.accepted && random.nextInt(8) == 0 && pool.remove(task)) {
        task.run();
      }
      if (task == last) {
        stopper.start();
      }
    }
    stopper.join();
    // If a worker never leaves the queue, the watchdog reports the hang with its stack.
    boolean terminated = false;
    while (thrown.isEmpty() && !terminated) {
      terminated = pool.awaitTermination(10, MILLISECONDS);
    }
    if (!thrown.isEmpty()) {
      throw new ExecutionException(thrown.peek());
    }
    return tasks.stream()
        .filter(task -> task.exits.get() != (task.accepted ? 1 : 0))
        .findFirst()
        .map(
            task ->
                "with %d threads, a task that was %s left the queue %d times"
                    .formatted(threads, task.accepted ? "accepted" : "rejected", task.exits.get()));
  }

  private static Thread daemon(Runnable body, Queue<Throwable> thrown) {
    Thread thread = new Thread(body, "pool");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dead, cause) -> thrown.add(cause));
    return thread;
  }
}
