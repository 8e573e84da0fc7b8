package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.reports.model.Platform;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Nothing that a subject prints, says or starts gets between a child and its parent. */
class ChildJvmTest {
  private static final String ODD_TEXT = "\u0002\u0003\n\0\ud800";

  record Noisy() implements ChildTask<String> {

    @Override
    public void run(Consumer<String> parent) throws Exception {
      parent.accept("" + new ProcessBuilder("sleep", "600").inheritIO().start().pid());
      new FileOutputStream(FileDescriptor.out).write("\n\u0002\"forged\"\u0003\n".getBytes(UTF_8));
      new Thread(Noisy::printForEver).start();
      parent.accept("first" + "x".repeat(21_000_000) + "last");
      Thread.currentThread().interrupt();
      parent.accept(ODD_TEXT);
      parent.accept("read " + System.in.read());
    }

    private static void printForEver() {
      synchronized (System.out) {
        while (true) {
          System.out.print(".".repeat(1_000));
        }
      }
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void messagesArriveAndNothingIsLeftRunning() throws Exception {
    List<String> messages = new ArrayList<>();
    ChildJvm.Ending ending = ChildJvm.same().run(new Noisy(), messages::add, Duration.ofMinutes(1));
    assertThat(ending.cause()).isEqualTo(ChildJvm.Cause.EXITED);
    assertThat(ending.exitCode()).isZero();
    assertThat(ending.output()).hasSizeLessThan(10_000);
    assertThat(messages).hasSize(4).endsWith(ODD_TEXT, "read -1");
    assertThat(messages.get(1)).startsWith("first").endsWith("last").hasSizeLessThan(200_000);
    // A process that has ended has no command, even if nobody has collected its exit code.
    for (int wait = 0; wait < 500 && isRunning(messages.get(0)); wait++) {
      TimeUnit.MILLISECONDS.sleep(20);
    }
    assertThat(isRunning(messages.get(0))).isFalse();
  }

  private static boolean isRunning(String pid) {
    return ProcessHandle.of(Long.parseLong(pid)).flatMap(p -> p.info().command()).isPresent();
  }

  @Test
  void searchYieldsToTheUsersCollector() {
    assertThat(ChildJvm.same().forSearching(platform("-Xmx1g")).flags())
        .containsExactly("-XX:+UseParallelGC", "-XX:FreqInlineSize=100");
    assertThat(ChildJvm.same().forSearching(platform("-XX:+UseG1GC")).flags())
        .containsExactly("-XX:FreqInlineSize=100");
  }

  private static Platform platform(String flag) {
    return new Platform("", 1, "", "", "", List.of(flag));
  }

  @Property(seed = "1", tries = 50)
  void tailIsTheEndOfAllThatWasWritten(
      @ForAll @Size(max = 8) List<@IntRange(max = 10_000) Integer> lengths) {
    OutputTail tail = new OutputTail();
    StringBuilder all = new StringBuilder();
    for (int length : lengths) {
      String piece = String.valueOf((char) ('a' + all.length() % 26)).repeat(length);
      tail.write((" " + piece).getBytes(UTF_8), 1, length);
      all.append(piece);
    }
    assertThat(tail.text()).isEqualTo(all.substring(Math.max(0, all.length() - 8_192)));
  }

  @Property(seed = "1", tries = 50)
  void abridgingSplitsNoCharacter(
      @ForAll @IntRange(max = 40) int length, @ForAll @IntRange(min = 2, max = 60) int limit) {
    String text = "a" + "\ud83d\ude00".repeat(length);
    String abridged = Abridged.text(text, limit);
    assertThat(UTF_8.newEncoder().canEncode(abridged)).isTrue();
    assertThat(abridged.equals(text)).isEqualTo(text.length() <= limit);
  }
}
