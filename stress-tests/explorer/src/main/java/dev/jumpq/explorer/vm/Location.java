package dev.jumpq.explorer.vm;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One field or element of one object, numbered densely. */
public final class Location {
  /** Stands in an operation that touches no memory. */
  public static final Location NONE =
      new Location(
          0,
          new Instance(0, Void.class, 0, Instance.PREBUILT, 0, null),
          0,
          ValueType.VOID,
          0,
          new Symbols());

  public final int id;
  public final long initial;
  final Instance object;
  final int slot;
  final ValueType kind;
  final Symbols symbols;

  volatile @Nullable MixedAccesses mixed;

  Location(int id, Instance object, int slot, ValueType kind, long initial, Symbols symbols) {
    this.symbols = symbols;
    this.id = id;
    this.object = object;
    this.slot = slot;
    this.kind = kind;
    this.initial = initial;
  }

  /** The number of the object that it is in. */
  public int holder() {
    return object.id;
  }

  public boolean holdsReferences() {
    return kind == ValueType.REFERENCE;
  }

  /** The number of the object that one of its values refers to, or -1. */
  public int referent(long value) {
    return holdsReferences() && value != Ref.NULL ? Ref.id(value) : -1;
  }

  /** Whether some access is wider or narrower than this location. */
  public boolean isMixed() {
    return mixed != null;
  }

  /** Only if it {@link #isMixed}. */
  public MixedAccesses mixed() {
    return Objects.requireNonNull(mixed);
  }

  /** Whether the program cannot tell two values of this location apart. */
  public boolean same(long left, long right) {
    return same(kind, left, right, symbols);
  }

  static boolean same(ValueType kind, long left, long right, Symbols symbols) {
    return left == right || compared(kind, left, symbols) == compared(kind, right, symbols);
  }

  /** A number that two values share exactly if they are the {@link #same}. */
  public long compared(long value) {
    return compared(kind, value, symbols);
  }

  private static long compared(ValueType kind, long value, Symbols symbols) {
    return kind == ValueType.REFERENCE ? Ref.id(value) : symbols.taken(value);
  }

  /** Whether half of one value and half of the other would make a third. */
  public boolean couldTear(long left, long right) {
    long differing = left ^ right;
    return kind.bytes == Long.BYTES
        && left != right
        && (Symbols.is(left)
            || Symbols.is(right)
            || ((int) differing != 0 && differing >>> Integer.SIZE != 0));
  }

  /** A thread's permit or notification, which is ordered with volatile accesses and no others. */
  boolean isWakeUp() {
    return slot == ThreadPrimitives.PERMIT || slot == ThreadPrimitives.NOTIFIED;
  }

  /**
   * Joining and leaving a wait set count as no effect. A thread that comes back to the same state
   * has undone them, unless it was notified, and then it has used up the notification.
   */
  boolean isWaitSet() {
    return slot == ThreadPrimitives.WAIT_SET;
  }

  /** Whether the program can see it only through monitors, parking and interrupts. */
  public boolean isInternal() {
    return slot < 0;
  }
}
