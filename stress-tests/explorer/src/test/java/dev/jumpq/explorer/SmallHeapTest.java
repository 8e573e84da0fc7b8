package dev.jumpq.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Result;
import org.openjdk.jcstress.annotations.State;

/** A search that meets more states and outcomes than it has room for still judges all. */
public class SmallHeapTest {
  /** Runs in the JVM with the small heap. */
  public static void main(String[] arguments) {
    // Each of the 12! / (4! 4! 4!) orders of the calls spells a text of its own. That is the
    // outcome, which is far quicker than one of jcstress's results. Its processor would refuse
    // such a test, but sees no local class.
    @JCStressTest
    @State
    @Result
    @SuppressWarnings("UnusedMethod") // The explorer calls the actors.
    @Outcome(id = "c{4}b{4}a{4}", expect = Expect.FORBIDDEN)
    @Outcome(id = "a{4}b{4}c{4}", expect = Expect.FORBIDDEN)
    @Outcome(expect = Expect.ACCEPTABLE)
    class Spelling {
      private String text = "";

      private void append(String letter) {
        for (int done = 0; done < 4; done++) {
          synchronized (this) {
            text = text.concat(letter);
          }
        }
      }

      @Actor
      void first() {
        append("a");
      }

      @Actor
      void second() {
        append("b");
      }

      @Actor
      void third() {
        append("c");
      }

      @Override
      public String toString() {
        return text;
      }
    }

    Exploration search =
        Explorer.explore(
            Spelling.class, Explored.OPTIONS.withWorkers(2).withBudget(Duration.ofMinutes(5)));
    assertThat(search.limits()).extracting(Limit::kind).containsExactly(Limit.Cause.RESULT_SIZE);
    assertThat(search.outcomes().size()).isLessThan(31_000);
    assertThat(search.outcomes().stream().mapToLong(OutcomeCount::count).sum()).isEqualTo(34_650);
    assertThat(search.violations())
        .extracting(Violation::summary)
        .containsExactlyInAnyOrder("aaaabbbbcccc", "ccccbbbbaaaa");
  }

  @Test
  void outcomesThatFindNoRoomAreStillJudged() throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx60m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }
}
