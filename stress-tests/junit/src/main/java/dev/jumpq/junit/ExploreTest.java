package dev.jumpq.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test that runs under every interleaving and stale read that the memory model allows.
 *
 * <pre>{@code
 * @ExploreTest
 * void publishes() throws Exception {
 *   Box box = new Box();
 *   Thread writer = new Thread(() -> box.set(1));
 *   writer.start();
 *   assertNotEquals(BROKEN, box.get());
 *   writer.join();
 * }
 * }</pre>
 *
 * <p>The explorer interprets the {@code @BeforeEach} methods, the test and the {@code @AfterEach}
 * methods, with all that they call. Each execution starts from the test instance and the static
 * fields as JUnit left them, and changes no real object.
 *
 * <p>A failed assertion in any thread, an uncaught exception or a hang fails the test with an
 * {@link AssertionError} that shows the execution, and says which machines allow it. What the
 * explorer cannot decide fails it with an {@link InconclusiveException}. A search that finds
 * nothing but leaves something out passes, and prints what it left out, unless {@link
 * #exhaustive()} is set.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(ExploreExtension.class)
public @interface ExploreTest {
  /**
   * Bounds the search by a count, so that it gives the same result on any machine. A step is about
   * one access to shared memory, and a long execution counts for more.
   *
   * @return the bound, or 0 for the configuration parameter {@code jumpq.steps}, which is two
   *     million unless it is set
   */
  long steps() default 0;

  /**
   * Picks the sampled executions, and the test's random numbers and identity hashes.
   *
   * @return the seed, or 0 for the configuration parameter {@code jumpq.seed}, which is 1 unless it
   *     is set
   */
  long seed() default 0;

  /**
   * Makes the test inconclusive if the search leaves out any execution of the model.
   *
   * @return whether only an exhaustive search passes
   */
  boolean exhaustive() default false;

  /**
   * Runs the one execution that an earlier failure showed. If that no longer fails, the search
   * follows as usual. The configuration parameter {@code jumpq.replay} does the same.
   *
   * @return the token that the failure printed, or "" for none
   */
  String replay() default "";
}
