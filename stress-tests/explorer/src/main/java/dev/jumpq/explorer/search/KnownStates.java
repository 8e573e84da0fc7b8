package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Location;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The states that have been searched to the end with nothing found, shared by all workers. */
final class KnownStates {
  private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 5, 1L << 30);

  /** What a hash map and a buffer take for each key. */
  private static final int ENTRY_BYTES = 152;

  private static final int USE_BYTES = 12;

  /**
   * What lies below a state.
   *
   * @param moves those from it to the next states that are kept
   * @param writes as in its {@link Prospect}
   */
  record Searched(long moves, long executions, long writes) {}

  /** States whose threads stand alike, as described for one {@link Prospect}. */
  static final class Group {
    /** By location. */
    final Use[] uses;

    final long[] origins;

    /** For each use, the first one with the same origins. */
    final short[] firstWithOrigins;

    final Map<ByteBuffer, Searched> states = new ConcurrentHashMap<>();

    /**
     * The moves that the group has saved, less its cost. It is racy, and only guides the effort.
     */
    long credit;

    private Group(Use[] uses, long[] origins) {
      this.uses = uses;
      this.origins = origins;
      firstWithOrigins = new short[uses.length];
      for (int index = 0; index < uses.length; index++) {
        while (origins[firstWithOrigins[index]] != origins[index]) {
          firstWithOrigins[index]++;
        }
      }
    }

    void addTo(Prospect prospect) {
      for (int index = 0; index < uses.length; index++) {
        prospect.add(uses[index].id(), origins[index]);
      }
    }

    boolean covers(Prospect prospect) {
      int covered = 0;
      for (int index = 0; index < uses.length; index++) {
        int id = uses[index].id();
        covered += prospect.has(id) && (origins[index] & ~prospect.originsOf(id)) == 0 ? 1 : 0;
      }
      for (int id = 0; id < prospect.size(); id++) {
        covered -= prospect.has(id) ? 1 : 0;
      }
      return covered == 0;
    }
  }

  private final int threads;
  private final Map<Use, Use> numbered = new HashMap<>();

  /** By location. */
  private final List<Use> uses = new ArrayList<>();

  /** The locations whose latest writes are origins. Their bits follow those of the threads. */
  private volatile int[] originLocations = {};

  private volatile Map<ByteBuffer, Group> recent = new ConcurrentHashMap<>();
  private volatile Map<ByteBuffer, Group> older = Map.of();
  private final AtomicLong bytes = new AtomicLong();

  KnownStates(int threads) {
    this.threads = threads;
  }

  synchronized Use use(int thread, Location location, int traits) {
    return numbered.computeIfAbsent(
        new Use(0, thread, location, traits),
        unused -> {
          Use use = new Use(uses.size(), thread, location, traits);
          uses.add(use);
          uses.sort(Comparator.comparingInt(each -> each.location().id));
          return use;
        });
  }

  /** The origin that a location's latest write is, or 0 if it is none. */
  long originOf(int location) {
    int[] locations = originLocations;
    for (int index = 0; index < locations.length; index++) {
      if (locations[index] == location) {
        return 1L << (threads + index);
      }
    }
    return 0;
  }

  /** Makes it one if there is room. */
  long claimOrigin(int location) {
    long origin = originOf(location);
    return origin != 0 || threads + originLocations.length >= Long.SIZE - 1
        ? origin
        : addOrigin(location);
  }

  private synchronized long addOrigin(int location) {
    if (originOf(location) == 0 && threads + originLocations.length < Long.SIZE - 1) {
      originLocations =
          IntStream.concat(Arrays.stream(originLocations), IntStream.of(location)).toArray();
    }
    return originOf(location);
  }

  int locationOf(int originBit) {
    return originLocations[originBit - threads];
  }

  @Nullable Group groupAt(ByteBuffer place) {
    Group group = recent.get(place);
    return group != null ? group : older.get(place);
  }

  /** A group that suits the prospect. Equal states meet only in one group, so groups are few. */
  Group groupFor(ByteBuffer place, Prospect prospect) {
    Group known = groupAt(place);
    if (known != null && known.covers(prospect)) {
      if (recent.putIfAbsent(place, known) == null) {
        // It would otherwise grow for ever.
        known.states.clear();
      }
      return known;
    }
    Prospect wider = new Prospect();
    wider.addAll(prospect);
    if (known != null) {
      known.addTo(wider);
    }
    Use[] sorted = usesOf(wider);
    Group group =
        new Group(
            sorted, Arrays.stream(sorted).mapToLong(use -> wider.originsOf(use.id())).toArray());
    recent.put(place, group);
    spend(place.remaining() + 2 * ENTRY_BYTES + USE_BYTES * sorted.length);
    return group;
  }

  private synchronized Use[] usesOf(Prospect prospect) {
    return uses.stream().filter(use -> prospect.has(use.id())).toArray(Use[]::new);
  }

  void add(Group group, ByteBuffer description, Searched searched) {
    group.states.put(description, searched);
    spend(description.remaining() + ENTRY_BYTES);
  }

  /** When the recent states fill half of the room, the older ones are forgotten. */
  private void spend(int amount) {
    long spent = bytes.addAndGet(amount);
    if (spent > MOST_BYTES / 2 && bytes.compareAndSet(spent, 0)) {
      older = recent;
      recent = new ConcurrentHashMap<>();
    }
  }
}
