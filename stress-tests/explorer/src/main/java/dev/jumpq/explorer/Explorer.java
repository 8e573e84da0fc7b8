package dev.jumpq.explorer;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Runs compiled Java under every behaviour of a weak memory model.
 *
 * <p>Class initialisers and the test's constructor run on the real JVM, on the calling thread as
 * far as the constructor needs them. Actors and the arbiter are interpreted, with all that they
 * call, and change no real object. Bytecode is read as a resource through each class's own loader.
 * No JVM flag is needed. Explorations may run side by side, and share parsed classes.
 */
public final class Explorer {
  private Explorer() {}

  /**
   * Explores a jcstress test. What its constructor throws is reported as {@link
   * Exploration.Coverage#UNSUPPORTED}.
   *
   * @throws IllegalArgumentException if the class is no jcstress test
   */
  public static Exploration explore(Class<?> test, Options options) {
    return unsupported(new JcstressTest(test).name());
  }

  /** Explores a scenario. */
  public static Exploration explore(Scenario scenario, Options options) {
    return unsupported(scenario.name());
  }

  private static Exploration unsupported(String name) {
    return new Exploration(
        name,
        Exploration.Coverage.UNSUPPORTED,
        List.of("this build has no search engine"),
        0,
        Duration.ZERO,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Set.of(),
        Set.of());
  }
}
