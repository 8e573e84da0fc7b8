package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Mode;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * What a paused thread does next.
 *
 * @param access the site; for an update, of its read half
 * @param writeAccess the write half of an update; otherwise the same as {@code access}
 * @param operand the value to write or combine, or as its {@link Type} says
 * @param expected what a CAS compares with, or as its {@link Type} says
 * @param guards the freezes that a read is sure to see, as it goes through their final fields
 */
public record Op(
    Type type,
    NumberedSite access,
    NumberedSite writeAccess,
    Location location,
    long operand,
    long expected,
    List<Integer> guards,
    Privacy privacy,
    String text) {

  /** Whether other threads could reach the object when the program made this write or freeze. */
  public enum Privacy {
    SHARED,
    PRIVATE,
    /** Private, and stands for more writes than itself, or is a freeze that came late. */
    ABRIDGED
  }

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
    /** A write to a part of a location: its operand replaces the bits that {@code expected} has. */
    MERGE(Family.UPDATE),
    /** Blocks until it can change a 1 to 0, or its operand, a time-out, has run out. */
    AWAIT(Family.UPDATE),
    /** An {@link #AWAIT} on a monitor. */
    LOCK(Family.UPDATE),
    FENCE(Family.MARK),
    /** A constructor that set final fields has ended. The operand numbers the freeze. */
    FREEZE(Family.MARK),
    /** The operand is the call's operation, and for {@link #RETURN} its result. */
    CALL(Family.MARK),
    RETURN(Family.MARK),
    /** Reads the clock under the serial that is its operand. */
    CLOCK(Family.MARK),
    /** Lets the time pass that is its operand. */
    ELAPSE(Family.MARK),
    /**
     * 1 for a spurious wake-up or failure of a weak CAS. The operand is 1 in the JDK's own code.
     */
    SPURIOUS(Family.CHOICE),
    /** 1 for a failed allocation or call. */
    FAULT(Family.CHOICE),
    /** The sign of its operand, a time. Zero is returned as {@code expected}. */
    COMPARE(Family.CHOICE),
    /** A number that its operand, a function of the clock, may be. */
    SETTLE(Family.CHOICE),
    /** Its operand, which depends on how objects are named, so that a replay must be told it. */
    DRAW(Family.CHOICE),
    /** Any number below its operand. */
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

  static Op of(Type type, NumberedSite access, long operand, String text) {
    return new Op(type, access, access, Location.NONE, operand, 0, List.of(), Privacy.SHARED, text);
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
          type != Type.LOCK
              && !location.isWaitSet()
              && writesAfter(found)
              && !location.same(found, written(found));
      case MARK -> type != Type.FENCE && type != Type.CLOCK && type != Type.ELAPSE;
      default -> false;
    };
  }

  public boolean measuresTime() {
    return type == Type.COMPARE || type == Type.SETTLE;
  }

  public boolean isAcquireFence() {
    return type == Type.FENCE && access.mode.acquires();
  }

  /** Whether HotSpot may order it more strongly than the language does. */
  public boolean isStrongerOnHotSpot() {
    return access.strongerOnHotSpot || location.slot == ThreadPrimitives.PERMIT;
  }

  /** Whether it takes part in the one order of volatile accesses and full fences. */
  public boolean isSequential(boolean writes) {
    return location.isWakeUp()
        || (access.mode == Mode.VOLATILE && (!writes || writeAccess.mode == Mode.VOLATILE));
  }

  /** What an update writes over this value. */
  public long written(long found) {
    return combine(type, location.kind, found, operand, expected, location.symbols);
  }

  static long combine(
      Type type, ValueType kind, long found, long operand, long mask, Symbols symbols) {
    if (type == Type.MERGE) {
      long kept = combine(Type.AND, kind, found, ~mask, 0, symbols);
      return combine(Type.OR, kind, kept, operand, 0, symbols);
    }
    int opcode =
        switch (type) {
          case ADD -> Opcodes.IADD + Arithmetic.variant(kind);
          case OR -> Opcodes.LOR;
          case AND -> Opcodes.LAND;
          case XOR -> Opcodes.LXOR;
          default -> Opcodes.NOP;
        };
    if (opcode == Opcodes.NOP) {
      return type == Type.AWAIT ? 0 : operand;
    }
    return Symbols.is(found) || Symbols.is(operand)
        ? symbols.apply(opcode, found, operand)
        : kind.narrow(Arithmetic.apply(opcode, found, operand));
  }
}
