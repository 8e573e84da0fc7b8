package dev.jumpq.explorer.litmus;

/** The mode of an access, under the name that {@code VarHandle} gives it. */
enum Strength {
  PLAIN,
  OPAQUE,
  /** For an update: the read acquires, and the write does not release. */
  ACQUIRE,
  /** For an update: the write releases, and the read does not acquire. */
  RELEASE,
  VOLATILE,
  /** An update of a thread's permit. It is in the order of volatile accesses, but is relaxed. */
  PERMIT
}
