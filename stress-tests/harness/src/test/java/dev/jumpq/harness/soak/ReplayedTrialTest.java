package dev.jumpq.harness.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.history.CallType;
import dev.jumpq.harness.run.InProcess;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayedTrialTest {
  /** Every round has the same calls, one after another. */
  private static final class Fixed extends Suite {
    private final String script;

    Fixed(String script) {
      super("soak", 1);
      this.script = script;
    }

    @Override
    public List<? extends Trial> trials() {
      return ReplayedTrial.all(
          (session, plan) -> new ReplayedTrial.Completed(calls(plan.setup().askedCapacity())));
    }

    /** A call with a star is made once more than the queue has places. */
    private List<Recorder.Call> calls(int capacity) {
      List<Recorder.Call> calls = new ArrayList<>();
      for (String word : script.split(" ", -1)) {
        String[] parts = word.split(":", 2);
        CallType type = CallType.valueOf(parts[0]);
        boolean many = parts[1].equals("*");
        for (int value = 1; value <= (many ? capacity + 1 : 1); value++) {
          int time = 2 * calls.size();
          String thread = type == CallType.OFFER ? "producer" : "consumer";
          calls.add(
              new Recorder.Call(
                  thread, type, many ? value : Long.parseLong(parts[1]), time, time + 1));
        }
      }
      return calls;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "traffic.loss, OFFER:1 OFFER:2 POLL:2",
    "traffic.duplicates, OFFER:1 POLL:1 POLL:1",
    "traffic.order, OFFER:1 OFFER:2 POLL:2 POLL:1",
    "traffic.order, OFFER:1 OFFER:2 PEEK:2 POLL:1 POLL:2",
    "traffic.foreignObjects, OFFER:1 OFFER_FULL:2 POLL:1 POLL:2",
    "traffic.capacity, OFFER:* POLL:*",
    "traffic.sizeRange, OFFER:1 SIZE:-1 POLL:1",
    "close.refusal, CLOSE:0 OFFER:1 POLL:1",
    "history.offerPoll, OFFER:1 POLL_NULL:0 POLL:1",
    "history.isEmpty, OFFER:1 EMPTY:0 POLL:1",
    "history.size, OFFER:1 SIZE:0 POLL:1"
  })
  void eachFaultFailsItsCheck(String name, String script) throws InterruptedException {
    SubjectSpec subject = OwnQueue.shape("bounded");
    Fixed correct = new Fixed("OFFER:1 SIZE:1 NOT_EMPTY:0 PEEK:1 POLL:1");

    assertThat(InProcess.check(new Fixed(script), name, subject, 0).verdict())
        .isEqualTo(Verdict.FAIL);
    assertThat(InProcess.check(correct, name, subject, 0).verdict()).isEqualTo(Verdict.PASS);
  }
}
