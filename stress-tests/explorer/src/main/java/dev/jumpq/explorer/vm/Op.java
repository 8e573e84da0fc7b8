package dev.jumpq.explorer.vm;

import java.util.List;

/**
 * What a paused thread does next.
 *
 * @param access the site; for an update, of its read half
 * @param writeAccess the write half of an update; otherwise the same as {@code access}
 * @param operand the value to write or combine, the object to freeze, the number of choices, or a
 *     call's operation or result
 * @param guards the objects whose freeze a read is sure to see, as it goes through their final
 *     fields
 */
public record Op(
    Type type,
    Access access,
    Access writeAccess,
    Location location,
    long operand,
    long expected,
    List<Integer> guards,
    String text) {

  /** The families of operations, by what the search does with them. */
  public enum Family {
    READ,
    WRITE,
    /** Reads, and may write in the same step. */
    UPDATE,
    /** Touches no location and returns nothing. */
    MARK,
    /** Returns a number that the search picks. */
    CHOICE,
    /** The thread goes no further. */
    END
  }

  /** The operations. */
  public enum Type {
    READ(Family.READ),
    WRITE(Family.WRITE),
    UNLOCK(Family.WRITE),
    CAS(Family.UPDATE),
    SWAP(Family.UPDATE),
    ADD(Family.UPDATE),
    OR(Family.UPDATE),
    AND(Family.UPDATE),
    XOR(Family.UPDATE),
    /** A CAS that blocks instead of failing. */
    AWAIT(Family.UPDATE),
    /** An {@link #AWAIT} on a monitor. */
    LOCK(Family.UPDATE),
    FENCE(Family.MARK),
    /** A constructor that set final fields has ended. */
    FREEZE(Family.MARK),
    CALL(Family.MARK),
    RETURN(Family.MARK),
    /** 1 for a spurious wake-up or failure of a weak CAS. */
    SPURIOUS(Family.CHOICE),
    /** 1 for a failed allocation or call. */
    FAULT(Family.CHOICE),
    /** 1 for a leap of the clock past any timeout. */
    CLOCK(Family.CHOICE),
    PICK(Family.CHOICE),
    /** The text is the string that the thread returned, if any. */
    DONE(Family.END),
    THROWN(Family.END),
    /** Loops for ever without touching shared memory. */
    STUCK(Family.END),
    UNSUPPORTED(Family.END);

    public final Family family;

    Type(Family family) {
      this.family = family;
    }

    public boolean blocks() {
      return this == AWAIT || this == LOCK;
    }
  }

  static Op of(Type type, Access access, long operand, String text) {
    return new Op(type, access, access, Location.NONE, operand, 0, List.of(), text);
  }

  /** Whether a read or update that finds this value goes on to write. */
  public boolean writesAfter(long found) {
    return switch (type) {
      case READ -> false;
      case CAS, AWAIT, LOCK -> location.same(found, expected);
      default -> true;
    };
  }

  /** Whether leaving the operation out could change what any thread sees. */
  public boolean hasEffect(long found) {
    return switch (type.family) {
      case WRITE -> type != Type.UNLOCK;
      case UPDATE ->
          type != Type.LOCK && writesAfter(found) && !location.same(found, written(found));
      case MARK -> type != Type.FENCE;
      default -> false;
    };
  }

  /** What an update writes over this value. */
  public long written(long found) {
    return combine(type, location.kind, found, operand);
  }

  static long combine(Type type, Kind kind, long found, long operand) {
    return switch (type) {
      case ADD -> kind.add(found, operand);
      case OR -> found | operand;
      case AND -> found & operand;
      case XOR -> found ^ operand;
      default -> operand;
    };
  }
}
