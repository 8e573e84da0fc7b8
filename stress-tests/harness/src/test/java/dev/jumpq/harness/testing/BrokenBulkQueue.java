package dev.jumpq.harness.testing;

import java.util.concurrent.ConcurrentLinkedQueue;

/** A control for the methods that jumpq's queue lacks, with callbacks of its own. */
public final class BrokenBulkQueue extends ConcurrentLinkedQueue<Object> {
  private static final long serialVersionUID = 1;

  public interface Source {
    Object next();
  }

  public interface Sink {
    boolean take(Object element);
  }

  /** Says false, though it adds. */
  public boolean relaxedOffer(Object element) {
    return !offer(element);
  }

  /** Adds in the wrong order. */
  public int fill(Source source, int limit) {
    if (limit > 0) {
      Object first = source.next();
      fill(source, limit - 1);
      offer(first);
    }
    return limit;
  }

  /** Leaves the element in the queue. */
  public int drain(Sink sink, int limit) {
    Object head = peek();
    return head != null && sink.take(head) ? 1 : 0;
  }
}
