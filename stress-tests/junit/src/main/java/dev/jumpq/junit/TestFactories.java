package dev.jumpq.junit;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.JcstressTest;
import dev.jumpq.explorer.TestFinder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/**
 * Tests for a {@code @TestFactory} method to return.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicNode> litmus() {
 *   return TestFactories.jcstress();
 * }
 * }</pre>
 *
 * <p>They fail as an {@link ExploreTest} does. The system properties {@code jumpq.steps}, {@code
 * jumpq.seed}, {@code jumpq.model} and {@code jumpq.replay} apply to the jcstress tests.
 */
public final class TestFactories {
  private TestFactories() {}

  /**
   * Explores the project's own jcstress tests: those in the folders of the class path, and none in
   * its jars.
   *
   * @return one test for each
   * @throws IllegalStateException if there is none
   */
  public static Stream<DynamicNode> jcstress() {
    List<Path> folders = classPath().stream().filter(Files::isDirectory).toList();
    List<DynamicNode> tests = new ArrayList<>();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      for (String name : TestFinder.find(folders)) {
        tests.add(explored(Class.forName(name, false, loader)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the jcstress test " + e.getMessage() + " does not load", e);
    }
    if (tests.isEmpty()) {
      throw new IllegalStateException("no class in " + folders + " has @JCStressTest");
    }
    return tests.stream();
  }

  /**
   * Explores some jcstress tests.
   *
   * @param first a class with {@code @JCStressTest}
   * @param more further such classes
   * @return one test for each
   * @throws IllegalArgumentException if a class is no jcstress test
   */
  public static Stream<DynamicNode> jcstress(Class<?> first, Class<?>... more) {
    return Stream.concat(Stream.of(first), Stream.of(more))
        .map(TestFactories::explored)
        .toList()
        .stream();
  }

  private static DynamicNode explored(Class<?> type) {
    String name = new JcstressTest(type).name();
    SearchSettings settings =
        SearchSettings.from(key -> Optional.ofNullable(System.getProperty(key)));
    return DynamicTest.dynamicTest(
        name,
        new ExploredTest(name, name, settings, options -> Explorer.explore(type, options))::run);
  }

  /**
   * Runs {@code jumpq verify} on a queue of the test class path. The suites run in child JVMs
   * before this returns, and take five minutes unless {@code --budget} says otherwise. This needs
   * {@code dev.jumpq:jumpq-harness} as a further test dependency.
   *
   * @param queue a constructor or static factory call, such as {@code "com.acme.Ring({capacity})"}
   * @param options of the command, such as {@code "--suite", "contract,explore"}
   * @return one test for each check, and a last one for the verdict on all
   * @throws IllegalArgumentException if the command refuses the queue or an option
   * @throws IllegalStateException if the harness is not on the class path
   */
  public static Stream<DynamicNode> verify(String queue, String... options) {
    if (TestFactories.class.getClassLoader().getResource("dev/jumpq/harness/cli/Main.class")
        == null) {
      throw new IllegalStateException(
          "TestFactories.verify needs the test dependency dev.jumpq:jumpq-harness");
    }
    return VerifiedQueue.tests(queue, classPath(), List.of(options));
  }

  /** A build puts a project that has a module descriptor on the module path. */
  private static List<Path> classPath() {
    return Stream.of("java.class.path", "jdk.module.path")
        .flatMap(key -> Stream.of(System.getProperty(key, "").split(File.pathSeparator)))
        .filter(entry -> !entry.isEmpty())
        .map(Path::of)
        .filter(
            entry ->
                Files.isDirectory(entry)
                    || (Files.exists(entry) && entry.toString().endsWith(".jar")))
        .toList();
  }
}
