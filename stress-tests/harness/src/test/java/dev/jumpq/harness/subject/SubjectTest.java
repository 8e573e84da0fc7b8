package dev.jumpq.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.MpscQueue;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.testing.Harness;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jctools.queues.MpscBlockingConsumerArrayQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectTest {
  private static final String HIDDEN = "dev.jumpq.harness.subject.SubjectTest.Hidden";

  /** Its one element says how it was made. */
  @SuppressWarnings({"UnusedMethod", "UnusedNestedClass"}) // Found by name.
  private static final class Hidden extends ArrayDeque<String> {
    private static final long serialVersionUID = 1L;

    private Hidden(String made) {
      add(made);
    }

    private Hidden(int chunk, long capacity, boolean flag) {
      this(chunk + " " + capacity + " " + flag);
    }

    private static Queue<String> of(int size) {
      return new Hidden("int " + size);
    }

    private static Queue<String> of(long size) {
      return new Hidden("long " + size);
    }

    static Object nothing() {
      return null;
    }
  }

  private static Subject load(String expression) {
    return Subject.load(
        SubjectSpec.of("test", List.of(Harness.locationOf(SubjectTest.class)), expression));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "({chunk},{capacity},true)|8 32 true",
        " ( -1 , {chunk} , false ) |-1 8 false",
        ".of({capacity})|int 32",
        ".of(4294967296)|long 4294967296"
      })
  void callsPrivateConstructorsAndFactories(String call, String made) {
    assertThat(load(HIDDEN + call).create(8, 32)).containsExactly(made);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ".of(true)|no constructor or static method",
        ".absent()|no constructor or static method",
        ".nothing()|returned no java.util.Queue",
        "({size})|'{size}' is not an integer",
        "(1,)|is not an integer",
        "(1|malformed --queue"
      })
  void namesWhatIsWrongWithACall(String call, String cause) {
    assertThatThrownBy(() -> load(HIDDEN + call))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void subjectAndHarnessShareNoClasses() {
    Subject own = Subject.load(OwnQueue.shape("bounded"));
    assertThat(own.type().getName()).isEqualTo(MpscQueue.class.getName());
    assertThat(own.type()).isNotSameAs(MpscQueue.class);
    assertThatThrownBy(() -> own.loader().loadClass("picocli.CommandLine"))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void findsEveryOptionalMethodOfOurQueue() {
    Adapter adapter = Subject.load(OwnQueue.shape("blocking-bounded")).adapter();
    assertThat(QueueMethod.values())
        .filteredOn(method -> method.isOptional() && !adapter.has(method))
        .containsExactly(
            QueueMethod.RELAXED_OFFER,
            QueueMethod.FILL,
            QueueMethod.FILL_ALL,
            QueueMethod.TIMED_FILL,
            QueueMethod.DRAIN_ALL);
  }

  @Test
  void methodThatThrowsUnsupportedIsLacking() {
    Subject partial =
        Subject.load(Harness.subject(MpscBlockingConsumerArrayQueue.class, "{capacity}"));
    assertThat(partial.lacks(List.of(Trait.TAKE, Trait.BOUNDED))).isEmpty();
    assertThat(partial.lacks(List.of(Trait.PUT))).contains("the queue has no put");
    assertThat(Subject.load(Harness.subject(ArrayBlockingQueue.class, "{capacity}")).has(Trait.PUT))
        .isTrue();
  }
}
