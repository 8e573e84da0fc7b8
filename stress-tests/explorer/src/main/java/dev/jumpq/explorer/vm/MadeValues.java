package dev.jumpq.explorer.vm;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Names the strings and boxes that actors make, of which a long search meets no end.
 *
 * <p>A thread's state {@linkplain ThreadState#keep keeps} each one that it has made or read, and
 * this table does not. So a value goes with the last state that could refer to it. Its id is never
 * used again, and so a cache that still has the id can only miss.
 */
final class MadeValues {
  /** The ids of all other objects lie below this one. */
  static final int FIRST_ID = 1 << 24;

  private static final class Entry extends WeakReference<Instance> {
    final Object name;
    final int id;

    Entry(Object name, Instance value, ReferenceQueue<Instance> released) {
      super(value, released);
      this.name = name;
      id = value.id;
    }
  }

  private final Map<Object, Entry> byName = new ConcurrentHashMap<>();
  private final Map<Integer, Entry> byId = new ConcurrentHashMap<>();
  private final ReferenceQueue<Instance> released = new ReferenceQueue<>();
  private final AtomicLong nextId = new AtomicLong(FIRST_ID);

  /** The value of a name. If none is in use, {@code maker} is given an id and makes one. */
  Instance valueOf(Object name, IntFunction<Instance> maker) {
    while (true) {
      Entry known = byName.get(name);
      Instance value = known == null ? null : known.get();
      if (value != null) {
        return value;
      }
      dropReleased();
      value = maker.apply(newId());
      Entry entry = new Entry(name, value, released);
      byId.put(entry.id, entry);
      if (known == null
          ? byName.putIfAbsent(name, entry) == null
          : byName.replace(name, known, entry)) {
        return value;
      }
    }
  }

  private int newId() {
    long id = nextId.getAndIncrement();
    if (id >= Ref.IDS) {
      throw new Unsupported("more than " + (Ref.IDS - FIRST_ID) + " strings and boxes");
    }
    return (int) id;
  }

  private void dropReleased() {
    for (Reference<?> gone = released.poll(); gone instanceof Entry entry; gone = released.poll()) {
      byName.remove(entry.name, entry);
      byId.remove(entry.id);
    }
  }

  @Nullable Instance find(int id) {
    Entry entry = byId.get(id);
    return entry == null ? null : entry.get();
  }
}
