package dev.jumpq;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.Traffic.Message;
import dev.jumpq.Variant.Form;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs long enough to reach the pacing and the back-off, which small scenarios never do. */
class TrafficTest {
  private static final Traffic FEW = new Traffic(3, 10_000);

  @ParameterizedTest
  @EnumSource
  void putAndTake(Form form) throws Exception {
    MpscBlockingQueue<Message> queue = form.blocking(16, 300);
    FEW.run(Executors.newCachedThreadPool(), queue::put, queue::take);
    assertThat(queue).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void timeOutsThatRaceLoseNothing(Form form) throws Exception {
    MpscBlockingQueue<Message> queue = form.blocking(2, 3);
    new Traffic(3, 500)
        .run(
            Executors.newCachedThreadPool(),
            message -> {
              while (!queue.offer(message, message.number() % 20, MICROSECONDS)) {}
            },
            () -> {
              Message message;
              while ((message = queue.poll(5, MICROSECONDS)) == null) {}
              return message;
            });
    assertThat(queue).isEmpty();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void tenThousandVirtualProducers() throws Exception {
    VirtualThreads.main(new String[0]);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void tenThousandVirtualProducersOnOneCarrier() throws Exception {
    OwnJvm.assertSucceeds(
        VirtualThreads.class,
        "-Djdk.virtualThreadScheduler.parallelism=1",
        "-Djdk.virtualThreadScheduler.maxPoolSize=1");
  }

  static final class VirtualThreads {
    private VirtualThreads() {}

    public static void main(String[] arguments) throws Exception {
      for (Form form : Form.values()) {
        MpscBlockingQueue<Message> queue = form.blocking(4, 32);
        // By reflection, because the tests are compiled for Java 17.
        Object threads = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        new Traffic(10_000, 5).run((ExecutorService) threads, queue::put, queue::take);
        assertThat(queue).isEmpty();
      }
    }
  }
}
