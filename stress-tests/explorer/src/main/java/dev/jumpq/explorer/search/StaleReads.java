package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a loop has read with the latest writes. No read stays stale for ever, so a thread
 * waits only where its round has missed none. A round is given by its first event, and runs to its
 * thread's latest.
 */
final class StaleReads {
  private static final int UNDISTURBED_EVENTS = 256;
  private static final int MOST_STALE_READS = 3;

  private final Graph graph;
  private final Limits limits;
  private final boolean trustsJdk;

  StaleReads(Graph graph, Limits limits, boolean trustsJdk) {
    this.graph = graph;
    this.limits = limits;
    this.trustsJdk = trustsJdk;
  }

  /**
   * Whether a write with an effect has overtaken a read of an idle round. A racy plain read beside
   * stronger ones does not count: whether the loop waits on it shows only at the end.
   */
  boolean isOvertaken(int first, Event latest) {
    boolean raced = false;
    boolean onlyPlain = true;
    for (Event event = latest; event.index >= first; event = earlier(event)) {
      Event write = event.node().op.privacy() == Op.Privacy.SHARED ? overtaker(event) : null;
      if (write != null && !races(event, write, latest)) {
        return true;
      }
      raced |= write != null;
      onlyPlain &= event.plain || !event.reads();
    }
    if (raced && onlyPlain) {
      noteRacyReads(latest.thread, first);
    }
    return raced && onlyPlain;
  }

  /**
   * Whether a plain read is about to go stale once too often, in a loop whose CAS has failed as
   * often. Nothing else ends a retry loop that writes in each round, such as to a new node, and
   * never sees the value that fails its CAS. A loop that does not retry, such as the one in which
   * the JDK's locks wait, ends by itself however stale its plain reads are.
   */
  boolean staysStale(int thread, Node read, int position) {
    Graph.Cell cell = graph.cell(read.location);
    int stale = 0;
    for (int index = position < cell.top ? cell.lastEvent : 0;
        index != 0;
        index = graph.events[index].previousAtLocation) {
      Event event = graph.events[index];
      boolean same = event.thread == thread && event.node().opHash == read.opHash && event.reads();
      stale += same && graph.events[event.source].position < cell.top ? 1 : 0;
    }
    if (stale >= MOST_STALE_READS && failedUpdates(thread) >= MOST_STALE_READS) {
      limits.add(
          Limit.Cause.LOOP,
          "a retry loop's plain read went stale only " + MOST_STALE_READS + " times",
          read);
      return true;
    }
    return false;
  }

  /** How often the program's own CASes have failed in a thread. */
  private int failedUpdates(int thread) {
    int failures = 0;
    for (Event event = graph.lastOf(thread); event.index != 0; event = earlier(event)) {
      Op op = event.node().op;
      failures += op.type() == Op.Type.CAS && !event.writes && !op.location().isInternal() ? 1 : 0;
    }
    return failures;
  }

  /** The last write with an effect that follows the one a read saw. */
  private @Nullable Event overtaker(Event read) {
    Graph.Cell cell = graph.cell(read.location);
    for (int at = cell.top; read.reads() && at > graph.events[read.source].position; at--) {
      if (graph.events[cell.order[at]].effect) {
        return graph.events[cell.order[at]];
      }
    }
    return null;
  }

  private static boolean races(Event read, Event write, Event roundEnd) {
    return read.plain && !read.happensBefore(write) && !write.happensBefore(roundEnd);
  }

  /** Flags the plain reads that only the model's fairness would bring up to date. */
  void noteRacyReads(int thread, int first) {
    for (Event read = graph.lastOf(thread); read.index >= first; read = earlier(read)) {
      // The JDK may rely on HotSpot, which hoists no read out of a loop that has a barrier.
      boolean pinned =
          graph.lastOf(thread).barrier >= first && trustsJdk && read.node().op.access().inJdk;
      if (read.plain && !pinned && overtaker(read) != null) {
        limits.add(
            Limit.Cause.PLAIN_SPIN,
            "a loop waits on a plain read, which a compiler may hoist out of it",
            read.node());
      }
    }
  }

  /** Whether a thread's recent reads have missed no write of another thread. */
  boolean ranUndisturbed(int thread) {
    Event read = graph.lastOf(thread);
    for (int count = 0; count < UNDISTURBED_EVENTS && read.index != 0; count++) {
      Event write = overtaker(read);
      if (write != null && write.thread != thread) {
        return false;
      }
      read = earlier(read);
    }
    return true;
  }

  /** Whether another round, run now on the latest values, would go exactly as this one did. */
  boolean wouldRepeat(int thread, int first) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (event.location == 0) {
        continue;
      }
      Location location = event.node().op.location();
      long latest = graph.latest(location);
      boolean readsOwn = event.source >= first && graph.events[event.source].thread == thread;
      if ((event.reads() && !readsOwn && !location.same(event.value, latest))
          || (event.writes && isLastWrite(event) && !location.same(event.written, latest))) {
        return false;
      }
    }
    return true;
  }

  private boolean isLastWrite(Event write) {
    return !writesAt(write.thread, write.index + 1, write.location);
  }

  boolean writesAt(int thread, int first, int location) {
    return anyEvent(thread, first, event -> event.writes && event.location == location);
  }

  boolean anyEvent(int thread, int first, Predicate<Event> wanted) {
    return last(thread, first, wanted) != 0;
  }

  /** The round's last read, or 0. */
  int lastRead(int thread, int first) {
    return last(thread, first, Event::reads);
  }

  private int last(int thread, int first, Predicate<Event> wanted) {
    for (Event event = graph.lastOf(thread); event.index >= first; event = earlier(event)) {
      if (wanted.test(event)) {
        return event.index;
      }
    }
    return 0;
  }

  private Event earlier(Event event) {
    return graph.events[event.previous];
  }
}
