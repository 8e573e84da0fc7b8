package dev.jumpq.harness.soak;

import dev.jumpq.harness.history.CallType;
import dev.jumpq.harness.history.RecordedHistory;
import dev.jumpq.harness.soak.Recorder.Call;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The calls of one round.
 *
 * @param ticks more than any time in it
 */
record Recording(List<Call> calls, int ticks) {
  /** Tests whether a call overlaps one of these kinds, which it is not of itself. */
  Predicate<Call> overlaps(Set<CallType> kinds) {
    BitSet busy = new BitSet(ticks);
    for (Call call : calls) {
      if (kinds.contains(call.op())) {
        busy.set(call.start(), call.end());
      }
    }
    return call -> {
      int next = busy.nextSetBit(call.start());
      return next >= 0 && next < call.end();
    };
  }

  /** The calls that changed the queue, with the other calls that are wanted. */
  RecordedHistory with(Predicate<Call> wanted) {
    RecordedHistory.Builder history = RecordedHistory.builder();
    for (Call call : calls) {
      if (call.op() == CallType.OFFER || call.op() == CallType.POLL || wanted.test(call)) {
        history.add(
            history.thread(call.thread()), call.op(), call.value(), call.start(), call.end());
      }
    }
    return history.build(Recorder::name);
  }
}
