package dev.jumpq.explorer.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one object. Its contents are in a thread's state or in the search. Workers share
 * it, so a flag is only ever raised.
 */
final class Instance {
  /** The thread of an object that existed before the actors started. */
  static final int PREBUILT = -1;

  final int id;
  final Class<?> type;

  /** Slots: the length of an array, else the number of fields. */
  final int size;

  /** The allocating thread, and a number that no other of its objects in use bears. */
  final int thread;

  final int serial;

  /** The real object, for a prebuilt one and for every string and most boxes. */
  final @Nullable Object host;

  /** Set for an array that nothing writes to, such as the one inside a string. */
  volatile boolean immutable;

  /** The field in which a prebuilt object was first found, to name it by. */
  volatile ClassLayout.@Nullable Slot foundIn;

  /** Set for a box or a string that holds the placeholder of {@link UnreadTimes}. */
  volatile boolean holdsUnreadTime;

  /** Set for a block of off-heap memory that does not start as zeros. */
  volatile boolean uninitialised;

  /**
   * For a string among the {@link MadeValues}: keeps its array for as long as it is kept itself.
   */
  @Nullable Instance characters;

  Instance(int id, Class<?> type, int size, int thread, int serial, @Nullable Object host) {
    this.id = id;
    this.type = type;
    this.size = size;
    this.thread = thread;
    this.serial = serial;
    this.host = host;
  }

  /** Whether it stands for bytes off the heap. An actor's blocks have negative serials. */
  boolean isOffHeap() {
    return host instanceof OffHeap.Region || serial < 0;
  }

  long ref() {
    return Ref.of(id, 0);
  }

  List<ClassLayout.Slot> fields() {
    return host instanceof ClassLayout holder ? holder.statics : ClassLayout.of(type).fields;
  }

  ValueType kindOf(int slot) {
    if (slot < 0) {
      return ValueType.LONG;
    }
    return type.isArray() ? ClassLayout.of(type).element : fields().get(slot).kind();
  }

  /** As {@link dev.jumpq.explorer.model.Site#field()} spells it. */
  String nameOf(int slot) {
    if (slot < 0) {
      return ThreadPrimitives.SLOT_NAMES.get(-1 - slot);
    }
    return type.isArray() ? type.getSimpleName() : fields().get(slot).name();
  }
}
