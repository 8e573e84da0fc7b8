package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Location;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;

/**
 * One way in which a thread uses a location, or with no location a fence or the clock.
 *
 * @param id its number among the uses of a search
 * @param traits a set of the constants below
 */
record Use(int id, int thread, Location location, int traits) {
  static final int READS = 1;

  /** It may read and not write, so it may see a write that an update has taken. */
  static final int LOOKS = 1 << 1;

  static final int WRITES = 1 << 2;
  static final int PLAIN = 1 << 3;
  static final int ACQUIRES = 1 << 4;
  static final int RELEASES = 1 << 5;
  static final int VOLATILE_READ = 1 << 6;
  static final int VOLATILE_WRITE = 1 << 7;

  /** It may be, or surely is, in the one order of volatile accesses and full fences. */
  static final int SEQUENTIAL = 1 << 8;

  static final int ALWAYS_SEQUENTIAL = 1 << 9;
  static final int GUARDED = 1 << 10;

  /** It locks or unlocks, and so can follow only the latest write. */
  static final int MONITOR = 1 << 11;

  /** It only asks for the latest value, as the arbiter does. */
  static final int LATEST = 1 << 12;

  static final int CLOCK = 1 << 13;

  /** It has been a candidate for load buffering, which is reported with the site of the read. */
  static final int SEEN_EARLY = 1 << 14;

  /** The traits of a thread's next operation; 0 if nothing that came before can affect it. */
  static int traitsOf(Node node) {
    Op op = node.op;
    if (node.location == 0) {
      return switch (node.type) {
        case FENCE ->
            when(node.mode.acquires(), ACQUIRES) | when(node.mode == Mode.VOLATILE, SEQUENTIAL);
        case CLOCK, ELAPSE, COMPARE -> CLOCK;
        default -> 0;
      };
    }
    boolean writes = node.family != Op.Family.READ;
    boolean looks = !writes || node.type == Op.Type.CAS;
    Mode writeMode = op.writeAccess().mode;
    return when(node.reads, READS)
        | when(looks, LOOKS)
        | when(writes, WRITES)
        | when(node.mode == Mode.PLAIN && node.family != Op.Family.UPDATE, PLAIN)
        | when(node.reads && node.mode.acquires(), ACQUIRES)
        | when(writes && writeMode.releases(), RELEASES)
        | when(node.reads && node.mode == Mode.VOLATILE, VOLATILE_READ)
        | when(writes && writeMode == Mode.VOLATILE, VOLATILE_WRITE)
        | when(op.isSequential(false), SEQUENTIAL)
        | when(op.isSequential(writes), ALWAYS_SEQUENTIAL)
        | when(node.guarded, GUARDED)
        | when(node.type == Op.Type.LOCK || node.type == Op.Type.UNLOCK, MONITOR);
  }

  private static int when(boolean condition, int trait) {
    return condition ? trait : 0;
  }

  /** Whether it has any of these traits. */
  boolean has(int wanted) {
    return (traits & wanted) != 0;
  }
}
