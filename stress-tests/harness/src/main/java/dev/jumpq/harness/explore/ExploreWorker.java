package dev.jumpq.harness.explore;

import dev.jumpq.audit.ExplorationChecks;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.process.ChildTask;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.reports.model.Check;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jcstress.annotations.JCStressTest;

/**
 * The work of {@code explore} in a child JVM: sends a check for each test, in order.
 *
 * @param tests binary class names
 */
public record ExploreWorker(
    List<String> classpath, List<String> tests, long seed, long endEpochMillis)
    implements ChildTask<Check> {
  /** As jcstress names a test: a nested class after a dot. */
  public static String nameOf(String binaryName) {
    return binaryName.replace('$', '.');
  }

  public static Check.Builder check(String binaryName) {
    return Check.builder(LitmusTest.MODEL_SUITE, nameOf(binaryName), "");
  }

  @Override
  public Class<Check> messageType() {
    return Check.class;
  }

  @Override
  public void run(Consumer<Check> parent) {
    Deadline end = Deadline.atEpochMillis(endEpochMillis);
    List<String> entries = new ArrayList<>(classpath);
    // Last, so that the user's own jcstress wins, and none is needed.
    entries.add(Classpaths.locationOf(JCStressTest.class));
    ClassLoader loader = Classpaths.isolatedLoader(entries);
    for (int index = 0; index < tests.size(); index++) {
      Duration time = ExploreSuite.allowance(end.share(1, tests.size() - index), end);
      parent.accept(
          explore(tests.get(index), loader, Options.defaults().withSeed(seed).withBudget(time)));
    }
  }

  private static Check explore(String test, ClassLoader loader, Options options) {
    long start = System.nanoTime();
    Check.Builder check = check(test);
    try {
      ExplorationChecks.ofTest(
          check, Explorer.explore(Class.forName(test, false, loader), options));
    } catch (ClassNotFoundException | LinkageError | RuntimeException thrown) {
      check.inconclusive("the test could not be explored: " + thrown).details(Stacks.of(thrown));
    }
    return check.seconds(Duration.ofNanos(System.nanoTime() - start).toMillis() / 1e3).build();
  }
}
