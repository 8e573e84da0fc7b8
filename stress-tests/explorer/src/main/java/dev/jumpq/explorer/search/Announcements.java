package dev.jumpq.explorer.search;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a {@link Systematic} search has come to. A segment asks here whether the search
 * below it met a write that it could have waited for.
 */
final class Announcements {
  /** Stands for all earlier writes that depend on as much of a thread, or on more. */
  private static final class Write {
    /** The last event of the thread that it depends on. */
    final int cause;

    final @Nullable Write earlier;
    long time;

    Write(int cause, @Nullable Write earlier) {
      this.cause = cause;
      this.earlier = earlier;
    }
  }

  private static final @Nullable Write[] NONE = {};

  private final Graph graph;

  /** By location and thread. Each list runs back in time, to writes that depend on ever less. */
  private @Nullable Write[][] latest = {};

  private long time;

  Announcements(Graph graph) {
    this.graph = graph;
  }

  /** A time that parts the writes so far from those to come. */
  long mark() {
    return ++time;
  }

  void add(int location, int[] causes) {
    for (int thread = 0; thread < causes.length; thread++) {
      if (causes[thread] < graph.last[thread]) {
        @Nullable Write[] lists = listsAt(location);
        Write write = lists[thread];
        while (write != null && write.cause > causes[thread]) {
          write = write.earlier;
        }
        if (write == null || write.cause < causes[thread]) {
          write = new Write(causes[thread], write);
        }
        write.time = time;
        lists[thread] = write;
      }
    }
  }

  private @Nullable Write[] listsAt(int location) {
    if (location >= latest.length) {
      int known = latest.length;
      latest = Arrays.copyOf(latest, 2 * location + 16);
      Arrays.fill(latest, known, latest.length, NONE);
    }
    if (latest[location].length == 0) {
      latest[location] = new Write[graph.threads];
    }
    return latest[location];
  }

  /** Whether a write to the location has come since a head opened, and does not depend on it. */
  boolean couldPrecede(int location, Level head) {
    boolean written = location < latest.length && latest[location].length > 0;
    for (Write write = written ? latest[location][head.thread] : null;
        write != null && write.time >= head.opened;
        write = write.earlier) {
      if (write.cause < head.start) {
        return true;
      }
    }
    return false;
  }
}
