package dev.jumpq.harness.soak;

import dev.jumpq.harness.subject.Adapter;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The queue of one round, with the books that its answers go into. */
record Target(
    Queue<Object> queue, Subject subject, Setup setup, Deliveries deliveries, Breaches breaches) {
  BlockingQueue<Object> blocking() {
    return (BlockingQueue<Object>) queue;
  }

  Adapter adapter() {
    return subject.adapter();
  }

  boolean isClosed() {
    return Boolean.TRUE.equals(adapter().call(QueueMethod.IS_CLOSED, queue));
  }

  /** Enters the result of a call for which null means that nothing was removed. */
  void receive(@Nullable Object polled) {
    if (polled != null) {
      deliveries.receive(polled);
    }
  }

  void pollAfter(@Nullable Object peeked) {
    Element shown =
        peeked == null ? null : deliveries.identify(peeked, Breach.FOREIGN, "peek showed");
    receiveAfter(shown, queue.poll());
  }

  @SuppressWarnings("ReferenceEquality") // Elements are known by identity.
  void receiveAfter(@Nullable Element shown, @Nullable Object polled) {
    if (shown != null && polled instanceof Element element && element != shown) {
      breaches.add(Breach.ORDER, "peek showed " + shown + ", and poll then returned " + element);
    }
    receive(polled);
  }

  void checkSize() {
    checkSize(queue.size(), Thread.currentThread().getName());
  }

  void checkSize(int size, String thread) {
    if (size < 0) {
      breaches.add(Breach.SIZE_RANGE, sizeOn(thread, size));
    } else if (size > setup.capacity()) {
      breaches.add(
          Breach.SIZE_RANGE, sizeOn(thread, size) + ", with a capacity of " + setup.capacity());
    } else if (size > setup.mostElements()) {
      breaches.add(Breach.SIZE_RANGE, sizeOn(thread, size) + ", more than was ever offered");
    }
  }

  private static String sizeOn(String thread, int size) {
    return "size() returned " + size + " to " + thread;
  }
}
