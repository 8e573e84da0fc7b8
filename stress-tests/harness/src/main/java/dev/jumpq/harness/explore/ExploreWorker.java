package dev.jumpq.harness.explore;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Options;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.ParentLink;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.ModelAgreement;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.openjdk.jcstress.annotations.JCStressTest;

/** The child JVM of {@code explore}: sends a check for each test, in order. */
public final class ExploreWorker {
  /**
   * What to explore.
   *
   * @param tests binary class names
   */
  record Order(List<String> classpath, List<String> tests, long seed, long endEpochMillis) {}

  private ExploreWorker() {}

  /** As jcstress names a test: a nested class after a dot. */
  static String nameOf(String binaryName) {
    return binaryName.replace('$', '.');
  }

  static Check.Builder check(String binaryName) {
    return Check.builder(ModelAgreement.MODEL_SUITE, nameOf(binaryName), "");
  }

  public static void main(String[] arguments) throws IOException {
    Order order = ParentLink.request(Order.class);
    Deadline end = Deadline.atEpochMillis(order.endEpochMillis());
    List<String> classpath = new ArrayList<>(order.classpath());
    // Last, so that the user's own jcstress wins, and none is needed.
    classpath.add(Classpaths.locationOf(JCStressTest.class));
    ClassLoader loader = Classpaths.isolatedLoader(classpath);
    Deque<String> tests = new ArrayDeque<>(order.tests());
    while (!tests.isEmpty()) {
      Duration time = ExploreSuite.allowance(end.share(1, tests.size()), end);
      Options options = Options.defaults().withSeed(order.seed()).withBudget(time);
      ParentLink.send(explore(tests.remove(), loader, options));
    }
    ParentLink.leave();
  }

  private static Check explore(String test, ClassLoader loader, Options options) {
    long start = System.nanoTime();
    Check.Builder check = check(test);
    try {
      Findings.ofTest(check, Explorer.explore(Class.forName(test, false, loader), options));
    } catch (ClassNotFoundException | LinkageError | RuntimeException thrown) {
      check.inconclusive("the test could not be explored: " + thrown).details(Stacks.of(thrown));
    }
    return check.seconds(Duration.ofNanos(System.nanoTime() - start).toMillis() / 1e3).build();
  }
}
