package dev.jumpq.explorer.vm;

/** One field or element of one object, numbered densely. */
public final class Location {
  /** Stands in an operation that touches no memory. */
  public static final Location NONE =
      new Location(0, new Instance(0, Void.class, 0, Instance.PREBUILT, 0, null), 0, Kind.VOID, 0);

  public final int id;
  public final long initial;
  final Instance object;
  final int slot;
  final Kind kind;

  Location(int id, Instance object, int slot, Kind kind, long initial) {
    this.id = id;
    this.object = object;
    this.slot = slot;
    this.kind = kind;
    this.initial = initial;
  }

  /** Whether the program cannot tell two values of this location apart. */
  public boolean same(long left, long right) {
    return kind == Kind.REFERENCE ? Ref.id(left) == Ref.id(right) : left == right;
  }
}
