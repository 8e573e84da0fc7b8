package dev.jumpq.harness.soak;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way for the consumer to remove elements. */
enum Taking {
  POLL(null),
  PEEK_THEN_POLL(Trait.PEEK),
  /** The moment at which an index that a producer has yet to store makes the size negative. */
  POLL_THEN_SIZE(Trait.SIZE),
  /**
   * A poll after a fence, so that an iterator which sees the poll sees all earlier receipts too.
   */
  FENCED_POLL(null),
  RELAXED_POLL(Trait.RELAXED_POLL),
  RELAXED_PEEK_THEN_POLL(Trait.RELAXED_PEEK),
  DRAIN(Trait.DRAIN),
  DRAIN_TO(Trait.DRAIN_TO),
  /** With a time-out that often expires. */
  TIMED_POLL(Trait.TIMED_POLL),
  /** With a time-out that never expires. */
  PATIENT_POLL(Trait.TIMED_POLL),
  TAKE(Trait.TAKE);

  private final @Nullable Trait needs;

  Taking(@Nullable Trait needs) {
    this.needs = needs;
  }

  boolean isIn(Subject subject) {
    return needs == null || subject.has(needs);
  }

  /** Whether the call returns only with an element. */
  boolean waits() {
    return this == PATIENT_POLL || this == TAKE;
  }

  /** Makes the call and enters what it removed in the deliveries. */
  void take(Target target, Pace pace) throws InterruptedException {
    switch (this) {
      case POLL -> target.receive(target.queue().poll());
      case PEEK_THEN_POLL -> target.pollAfter(target.queue().peek());
      case POLL_THEN_SIZE -> {
        Object polled = target.queue().poll();
        target.checkSize();
        target.receive(polled);
      }
      case FENCED_POLL -> {
        VarHandle.fullFence();
        POLL.take(target, pace);
      }
      case RELAXED_POLL ->
          target.receive(target.adapter().call(QueueMethod.RELAXED_POLL, target.queue()));
      case RELAXED_PEEK_THEN_POLL ->
          target.pollAfter(target.adapter().call(QueueMethod.RELAXED_PEEK, target.queue()));
      case DRAIN ->
          target.adapter().drain(target.queue(), target.deliveries()::receive, pace.batch());
      case DRAIN_TO -> {
        List<Object> drained = new ArrayList<>();
        target.blocking().drainTo(drained, pace.batch());
        drained.forEach(target.deliveries()::receive);
      }
      case TIMED_POLL -> target.receive(target.blocking().poll(pace.timeoutNanos(), NANOSECONDS));
      case PATIENT_POLL -> target.receive(target.blocking().poll(1, DAYS));
      case TAKE -> target.receive(target.blocking().take());
    }
  }
}
