package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The objects that only their own thread can reach. Reading one makes no event. Writes are logged,
 * and become events before the thread's next shared write or fence if the object is still in use.
 * So garbage costs the search nothing, and a loop that makes only garbage is still a cycle.
 */
final class LocalHeap {
  /** In writes. Looking back further would make filling an array quadratic. */
  private static final int LONGEST_ROUND = 32;

  /** How many plain writes in a row a slot keeps, for a racy reader to see. */
  private static final int MOST_VERSIONS = 4;

  private static final int ENTRY_BYTES = 48;

  /**
   * A logged write, or with {@link #FREEZE} for a slot, the end of a constructor.
   *
   * @param parts how many slots it fills: more than one only in an array of bytes
   * @param abridged whether earlier writes were dropped for it, or a freeze has let an acquire pass
   */
  record Write(
      Instance object,
      int slot,
      int parts,
      long value,
      Path path,
      Site.SiteType kind,
      Mode mode,
      boolean abridged) {
    static final int FREEZE = -1;

    /** Marks an entry that is no write. It keeps a value that the search saw before it changed. */
    static final int REPLACED = -2;

    boolean isUnordered() {
      return mode == Mode.PLAIN
          && slot != FREEZE
          && (slot == REPLACED || kind != Site.SiteType.UPDATE_WRITE);
    }

    Write with(long newValue, boolean nowAbridged) {
      return new Write(object, slot, parts, newValue, path, kind, mode, nowAbridged);
    }
  }

  /** An object's slots, which only the heap that made this copy may change. */
  private static final class Contents {
    final Instance object;
    final Slots slots;
    final Object owner;

    Contents(Instance object, Slots slots, Object owner) {
      this.object = object;
      this.slots = slots;
      this.owner = owner;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Contents that && slots.equals(that.slots);
    }

    @Override
    public int hashCode() {
      return slots.hashCode();
    }
  }

  private Object token = new Object();
  private final Map<Integer, Contents> objects;
  private final List<Write> log;

  /** Serials that the search has seen, and that so can never name another object. */
  private final BitSet pinned;

  private final BitSet taken;

  /** With {@link Reduction#PRIVATE_OBJECTS} off: the writes that have not yet become events. */
  private final @Nullable List<Write> unannounced;

  /** The objects that the pending CAS publishes, unless it fails. */
  private Map<Integer, Contents> offered = Map.of();

  /** How many blocks of off-heap memory the thread has allocated. */
  private int blocks;

  LocalHeap(boolean delaysWrites) {
    objects = new HashMap<>();
    log = new ArrayList<>();
    pinned = new BitSet();
    taken = new BitSet();
    unannounced = delaysWrites ? null : new ArrayList<>();
  }

  LocalHeap(LocalHeap original) {
    objects = new HashMap<>(original.objects);
    log = new ArrayList<>(original.log);
    pinned = (BitSet) original.pinned.clone();
    taken = (BitSet) original.taken.clone();
    blocks = original.blocks;
    offered = original.offered;
    unannounced = original.unannounced == null ? null : new ArrayList<>();
  }

  /** Passes each value in use through a function, in an order that only the heap's shape sets. */
  void replaceAll(LongUnaryOperator function) {
    for (Contents old : new TreeMap<>(objects).values()) {
      objects.put(old.object.id, new Contents(old.object, new Slots(old.slots, function), token));
    }
    log.replaceAll(write -> write.with(function.applyAsLong(write.value), write.abridged));
  }

  void forEachValue(LongConsumer action) {
    objects.values().forEach(contents -> contents.slots.forEach(action));
    log.forEach(write -> action.accept(write.value));
  }

  /** The writes that are to become events now, because none is delayed. */
  List<Write> announce() {
    if (unannounced == null || unannounced.isEmpty()) {
      return List.of();
    }
    List<Write> writes = List.copyOf(unannounced);
    unannounced.clear();
    return writes;
  }

  /** Makes later writes copy first, so that a copy taken just now stays as it is. */
  void disown() {
    token = new Object();
  }

  int size() {
    return objects.size();
  }

  /** Roughly what it takes of the real heap, without the objects that it has not changed. */
  long ownBytes() {
    long bytes = (long) ENTRY_BYTES * (objects.size() + log.size());
    for (Contents contents : objects.values()) {
      bytes += contents.owner.equals(token) ? contents.slots.bytes() : 0;
    }
    return bytes;
  }

  int freeSerial() {
    return taken.nextClearBit(0);
  }

  int nextBlock() {
    return blocks++;
  }

  void add(Instance object) {
    taken.set(object.serial);
    objects.put(
        object.id, new Contents(object, new Slots(object.host == null ? object.size : 0), token));
  }

  boolean holds(Instance object) {
    return object.thread != Instance.PREBUILT && objects.containsKey(object.id);
  }

  long read(Instance object, int slot) {
    return Objects.requireNonNull(objects.get(object.id)).slots.get(slot);
  }

  void write(Write write) {
    append(write);
    if (unannounced != null) {
      unannounced.add(write);
    }
    if (write.slot != Write.FREEZE) {
      Contents contents = Objects.requireNonNull(objects.get(write.object.id));
      if (!contents.owner.equals(token)) {
        contents = new Contents(write.object, new Slots(contents.slots, value -> value), token);
        objects.put(write.object.id, contents);
      }
      long old = contents.slots.get(write.slot);
      if (pinned.get(write.object.serial) && old != write.value && contents(old) != null) {
        Write replaced =
            new Write(
                write.object, Write.REPLACED, 1, old, write.path, write.kind, Mode.PLAIN, false);
        if (!log.contains(replaced)) {
          log.add(replaced);
        }
      }
      contents.slots.set(write.slot, write.parts, write.value);
    }
  }

  /**
   * Keeps the log of a loop that writes only to its own objects from growing. A plain write that
   * repeats its slot's last one, with no ordering between, shows a reader all that both do. Past a
   * few versions the oldest goes too, which only a racy reader could notice.
   */
  private void append(Write write) {
    int oldest = write.isUnordered() ? Math.max(0, log.size() - LONGEST_ROUND) : log.size();
    int versions = 0;
    boolean abridged = false;
    for (int index = log.size() - 1; index >= oldest && log.get(index).isUnordered(); index--) {
      Write earlier = log.get(index);
      if (earlier.object.equals(write.object)
          && earlier.slot == write.slot
          && earlier.parts == write.parts) {
        boolean repeated = ++versions == 1 && earlier.with(earlier.value, false).equals(write);
        if (repeated || versions == MOST_VERSIONS) {
          abridged = log.remove(index).abridged || !repeated;
          break;
        }
      }
    }
    log.add(write.with(write.value, abridged));
  }

  /** Notes that the freezes still in the log will seem to follow what the thread now acquires. */
  void passFreezes() {
    log.replaceAll(write -> write.slot == Write.FREEZE ? write.with(write.value, true) : write);
  }

  /** Whether a logged write orders memory, and so must not move past a shared read. */
  boolean hasOrderedWrite() {
    return log.stream().anyMatch(write -> write.mode.releases());
  }

  void pin(Instance object) {
    if (holds(object)) {
      pinned.set(object.serial);
    }
  }

  /**
   * Empties the log of writes to objects in use, and gives up those that a value publishes.
   *
   * @param published the values about to be stored in shared memory
   */
  List<Write> flush(Activation frame, long... published) {
    if (objects.isEmpty()) {
      return List.of();
    }
    Set<Integer> escaping = reachable(null, published);
    retain(reachable(frame, published));
    List<Write> flushed = List.copyOf(log);
    log.clear();
    for (Write write : flushed) {
      pinned.set(write.object.serial);
      // A racy reader may see a value that has since been overwritten.
      escaping.addAll(overwritten(write));
    }
    for (int id : escaping) {
      pinned.set(Objects.requireNonNull(objects.remove(id)).object.serial);
    }
    return unannounced != null
        ? List.of()
        : flushed.stream().filter(write -> write.slot != Write.REPLACED).toList();
  }

  /** Flushes for a CAS, and keeps what {@link #endOffer} needs to take the publication back. */
  List<Write> offer(Activation frame, long published) {
    Map<Integer, Contents> escaping = new HashMap<>();
    reachable(null, published).forEach(id -> escaping.put(id, objects.get(id)));
    log.forEach(write -> escaping.keySet().removeAll(overwritten(write)));
    offered = escaping;
    return flush(frame, published);
  }

  /** No other thread can reach what a failed CAS offered, so it is this thread's own again. */
  void endOffer(boolean succeeded) {
    if (!succeeded) {
      objects.putAll(offered);
    }
    offered = Map.of();
  }

  boolean hasNamed(Instance object) {
    return taken.get(object.serial);
  }

  /** Only for comparing states, since new objects could now take the names of published ones. */
  void forgetPins() {
    pinned.clear();
    taken.clear();
  }

  private Set<Integer> overwritten(Write write) {
    return write.slot >= 0 && read(write.object, write.slot) == write.value
        ? Set.of()
        : reachable(null, write.value);
  }

  void collect(@Nullable Activation frame) {
    if (!objects.isEmpty()) {
      retain(reachable(frame, Ref.NULL));
    }
  }

  private void retain(Set<Integer> live) {
    objects.keySet().retainAll(live);
    log.removeIf(write -> !live.contains(write.object.id));
    if (unannounced == null) {
      taken.clear();
      taken.or(pinned);
      objects.values().forEach(contents -> taken.set(contents.object.serial));
    }
  }

  private Set<Integer> reachable(@Nullable Activation frame, long... roots) {
    Set<Integer> found = new HashSet<>();
    Deque<Contents> queue = new ArrayDeque<>();
    for (long root : roots) {
      visit(root, found, queue);
    }
    for (Activation each = frame; each != null; each = each.caller) {
      visit(each.constructing, found, queue);
      for (int slot = 0; slot < each.top; slot++) {
        visit(each.slots[slot], found, queue);
      }
    }
    Map<Integer, List<Long>> logged = new HashMap<>();
    for (Write write : log) {
      if (Ref.looksLikeOne(write.value)) {
        logged.computeIfAbsent(write.object.id, id -> new ArrayList<>()).add(write.value);
      }
    }
    while (!queue.isEmpty()) {
      Contents contents = queue.remove();
      if (ClassLayout.of(contents.object.type).element.bytes == 0) {
        contents.slots.forEach(value -> visit(value, found, queue));
      }
      for (long value : logged.getOrDefault(contents.object.id, List.of())) {
        visit(value, found, queue);
      }
    }
    return found;
  }

  private @Nullable Contents contents(long value) {
    return Ref.looksLikeOne(value) ? objects.get(Ref.id(value)) : null;
  }

  private void visit(long value, Set<Integer> found, Deque<Contents> queue) {
    Contents contents = contents(value);
    if (contents != null && found.add(Ref.id(value))) {
      queue.add(contents);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LocalHeap that
        && blocks == that.blocks
        && pinned.equals(that.pinned)
        && taken.equals(that.taken)
        && objects.equals(that.objects)
        && offered.equals(that.offered)
        && log.equals(that.log);
  }

  @Override
  public int hashCode() {
    return (objects.hashCode() * 31 + pinned.hashCode()) * 31 + log.size();
  }
}
