package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Exploration.Coverage;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Daemons;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.reports.model.Check;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.openjdk.jcstress.annotations.JCStressTest;

/** The work of {@code explore} in a child JVM: takes turns in order, and sends a result of each. */
public record ExploreWorker(
    List<String> classpath, List<Turn> turns, long seed, long endEpochMillis)
    implements ChildTask<ExploreWorker.TurnResult> {
  private static final long TICK_MILLIS = 20;

  /** How long past its turn a search may go on for its first execution to end. */
  private static final Duration OVERTIME = Duration.ofMillis(250);

  /**
   * A turn that does not end is given up after this much more processor time. The clock would
   * punish the loading of classes on a busy machine, and the next JVM has to load them again.
   */
  private static final Duration STUCK_CPU_TIME = Duration.ofSeconds(1);

  private static final Duration STUCK_TIME = Duration.ofSeconds(5);

  /** A constructor or class initialiser that takes this long gets no more time. */
  private static final Duration LONGEST_SET_UP = Duration.ofSeconds(20);

  /** Time for the test with this binary class name. */
  public record Turn(String test, long millis) {}

  /**
   * What came of a turn.
   *
   * @param wantsMore whether a longer turn could say more
   * @param lastOfJvm whether the child leaves the remaining turns to a new one
   */
  public record TurnResult(Check check, boolean wantsMore, boolean lastOfJvm) {}

  /** As jcstress names a test: a nested class after a dot. */
  public static String nameOf(String binaryName) {
    return binaryName.replace('$', '.');
  }

  static Check.Builder check(String binaryName) {
    return Check.builder(LitmusTest.MODEL_SUITE, nameOf(binaryName), "");
  }

  @Override
  public void run(Consumer<TurnResult> parent) throws InterruptedException {
    Deadline end = Deadline.atEpochMillis(endEpochMillis);
    List<String> entries = new ArrayList<>(classpath);
    // Last, so that the user's own jcstress wins, and none is needed.
    entries.add(Classpaths.locationOf(JCStressTest.class));
    ClassLoader loader = Classpaths.isolatedLoader(entries);
    double millisLeft = turns.stream().mapToLong(Turn::millis).sum();
    for (Turn turn : turns) {
      // If earlier turns overran, all that remain shrink alike.
      long millis =
          Math.min(turn.millis(), end.share((double) turn.millis(), millisLeft).toMillis());
      millisLeft -= turn.millis();
      long start = System.nanoTime();
      TurnResult result = take(turn.test(), loader, Duration.ofMillis(millis));
      double seconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 1e3;
      boolean last = result.lastOfJvm() || end.passed();
      parent.accept(
          new TurnResult(
              result.check().toBuilder().seconds(seconds).build(), result.wantsMore(), last));
      if (last) {
        return;
      }
    }
  }

  private TurnResult take(String test, ClassLoader loader, Duration time)
      throws InterruptedException {
    Deadline overtimeEnd = Deadline.after(time.plus(OVERTIME));
    FutureTask<TurnResult> search =
        new FutureTask<>(() -> explore(test, loader, time, overtimeEnd));
    Thread thread = Daemons.start("turn", search);
    Deadline setUpEnd = Deadline.after(LONGEST_SET_UP);
    for (thread.join(TICK_MILLIS); thread.isAlive() && !overtimeEnd.passed(); ) {
      if (setUpEnd.passed() && staysInSetUp(thread)) {
        return stuck(test, thread, LONGEST_SET_UP, false);
      }
      thread.join(setUpEnd.passed() ? OVERTIME.toMillis() : TICK_MILLIS);
    }
    if (thread.isAlive() && !endsShortly(thread)) {
      return stuck(test, thread, time, time.compareTo(LONGEST_SET_UP) < 0);
    }
    try {
      return search.get();
    } catch (ExecutionException failed) {
      Throwable thrown = failed.getCause() == null ? failed : failed.getCause();
      Check.Builder check =
          check(test)
              .inconclusive("the test could not be explored: " + Stacks.describe(thrown))
              .details(Stacks.of(thrown));
      return new TurnResult(check.build(), false, thrown instanceof VirtualMachineError);
    }
  }

  private TurnResult explore(String test, ClassLoader loader, Duration time, Deadline overtimeEnd)
      throws ClassNotFoundException {
    Deadline turnEnd = Deadline.after(time);
    Options options =
        Options.defaults()
            .withSeed(seed)
            .withSearchesStrongerModels(true)
            .withBudget(time)
            .withCancellation(overtimeEnd::passed);
    Exploration exploration = Explorer.explore(Class.forName(test, false, loader), options);
    boolean ended =
        exploration.coverage() == Coverage.EXHAUSTIVE || exploration.coverage() == Coverage.BOUNDED;
    Check check = ExplorationChecks.ofTest(check(test), exploration).build();
    return new TurnResult(check, !ended && turnEnd.passed(), false);
  }

  private static boolean endsShortly(Thread thread) throws InterruptedException {
    Deadline limit = Deadline.after(STUCK_TIME);
    long cpuLimit = cpuNanos() + STUCK_CPU_TIME.toNanos();
    while (thread.isAlive() && !limit.passed() && cpuNanos() < cpuLimit) {
      if (thread.getState() != Thread.State.RUNNABLE && isInSetUp(thread)) {
        return false;
      }
      thread.join(TICK_MILLIS);
    }
    return !thread.isAlive();
  }

  /** Of all living threads, since a search has helpers. The JIT and the collector do not count. */
  private static long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum();
  }

  /** Actors are interpreted, so only set-up puts the user's classes on a real stack. */
  private static boolean isInSetUp(Thread thread) {
    return Arrays.stream(thread.getStackTrace()).anyMatch(Classpaths::isIsolated);
  }

  private static boolean staysInSetUp(Thread thread) throws InterruptedException {
    return Stacks.staysIn(List.of(thread), Classpaths::isIsolated);
  }

  private static TurnResult stuck(String test, Thread thread, Duration time, boolean wantsMore) {
    String what = isInSetUp(thread) ? "a constructor or class initialiser" : "the search";
    Check.Builder check =
        check(test)
            .inconclusive("%s did not end within %s s".formatted(what, time.toMillis() / 1e3))
            .details(what + " was here:" + Stacks.frames(thread.getStackTrace()));
    return new TurnResult(check.build(), wantsMore, true);
  }
}
