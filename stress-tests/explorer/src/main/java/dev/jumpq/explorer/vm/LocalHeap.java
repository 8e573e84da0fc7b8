package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Mode;
import dev.jumpq.explorer.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The objects that only their own thread can reach. Reading one makes no event. Writes are logged,
 * and become events before the thread's next shared write or fence if the object is still in use.
 * So garbage costs the search nothing, and a loop that makes only garbage is still a cycle.
 */
final class LocalHeap {
  /** In writes. Looking back further would make filling an array quadratic. */
  private static final int LONGEST_ROUND = 32;

  /** A logged write, or with {@link #FREEZE} for a slot, the end of a constructor. */
  record Write(Instance object, int slot, long value, Path path, Site.Kind kind, Mode mode) {
    static final int FREEZE = -1;

    /** No write, but the value that one replaced after the search had seen it. */
    static final int REPLACED = -2;

    boolean isUnordered() {
      return mode == Mode.PLAIN && slot != FREEZE;
    }
  }

  /** An object's slots, which only the heap that made this copy may change. */
  private static final class Contents {
    final Instance object;
    final long[] slots;
    final Object owner;

    Contents(Instance object, long[] slots, Object owner) {
      this.object = object;
      this.slots = slots;
      this.owner = owner;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Contents that && Arrays.equals(slots, that.slots);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(slots);
    }
  }

  private Object token = new Object();
  private final Map<Integer, Contents> objects;
  private final List<Write> log;

  /** Serials that the search has seen, and that so can never name another object. */
  private final BitSet pinned;

  private final BitSet taken;

  LocalHeap() {
    objects = new HashMap<>();
    log = new ArrayList<>();
    pinned = new BitSet();
    taken = new BitSet();
  }

  LocalHeap(LocalHeap original) {
    objects = new HashMap<>(original.objects);
    log = new ArrayList<>(original.log);
    pinned = (BitSet) original.pinned.clone();
    taken = (BitSet) original.taken.clone();
  }

  /** Makes later writes copy first, so that a copy taken just now stays as it is. */
  void disown() {
    token = new Object();
  }

  int size() {
    return objects.size();
  }

  int freeSerial() {
    return taken.nextClearBit(0);
  }

  void add(Instance object) {
    taken.set(object.serial);
    objects.put(
        object.id, new Contents(object, new long[object.host == null ? object.size : 0], token));
  }

  boolean holds(Instance object) {
    return object.thread != Instance.PREBUILT && objects.containsKey(object.id);
  }

  long read(Instance object, int slot) {
    return Objects.requireNonNull(objects.get(object.id)).slots[slot];
  }

  void write(Write write) {
    forgetEarlier(write);
    log.add(write);
    if (write.slot != Write.FREEZE) {
      Contents contents = Objects.requireNonNull(objects.get(write.object.id));
      if (!contents.owner.equals(token)) {
        contents = new Contents(write.object, contents.slots.clone(), token);
        objects.put(write.object.id, contents);
      }
      long old = contents.slots[write.slot];
      if (pinned.get(write.object.serial) && old != write.value && contents(old) != null) {
        Write replaced =
            new Write(write.object, Write.REPLACED, old, write.path, write.kind, Mode.PLAIN);
        forgetEarlier(replaced);
        log.add(replaced);
      }
      contents.slots[write.slot] = write.value;
    }
  }

  /**
   * Of two equal plain writes with no ordering between them, the later shows a reader all that both
   * do. Without the earlier, a loop that writes only to its own objects is a cycle.
   */
  private void forgetEarlier(Write write) {
    int oldest = Math.max(0, log.size() - LONGEST_ROUND);
    for (int index = log.size() - 1; index >= oldest && log.get(index).isUnordered(); index--) {
      if (log.get(index).equals(write)) {
        log.remove(index);
        return;
      }
    }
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
   * @param published a value about to be stored in shared memory, or null's bits
   */
  List<Write> flush(Activation frame, long published) {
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
    return flushed.stream().filter(write -> write.slot != Write.REPLACED).toList();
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
    taken.clear();
    taken.or(pinned);
    objects.values().forEach(contents -> taken.set(contents.object.serial));
  }

  private Set<Integer> reachable(@Nullable Activation frame, long root) {
    Set<Integer> found = new HashSet<>();
    Deque<Contents> queue = new ArrayDeque<>();
    visit(root, found, queue);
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
      for (long value : contents.slots) {
        visit(value, found, queue);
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
        && pinned.equals(that.pinned)
        && objects.equals(that.objects)
        && log.equals(that.log);
  }

  @Override
  public int hashCode() {
    return (objects.hashCode() * 31 + pinned.hashCode()) * 31 + log.size();
  }
}
