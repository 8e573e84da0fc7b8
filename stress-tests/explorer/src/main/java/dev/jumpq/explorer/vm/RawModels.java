package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.action;
import static dev.jumpq.explorer.vm.Intrinsics.function;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Models.Replaces;
import java.nio.MappedByteBuffer;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Unsafe} that allocate, free, fill and copy raw memory. */
final class RawModels {
  private static final String UNSAFE = "jdk/internal/misc/Unsafe.";
  private static final String CLEANER = "jdk.internal.ref.Cleaner";

  private RawModels() {}

  static void addAll() {
    Intrinsics.addModels(RawModels.class);
    function(
        UNSAFE + "allocateMemory0",
        ValueType.LONG,
        (thread, args) -> thread.heap.offHeap.allocate(thread.state, args[1], makesBuffer(thread)));
    action(
        UNSAFE + "freeMemory0",
        (thread, args) ->
            thread.limit(Limit.Cause.FREED_MEMORY, "a use of freed memory would not be noticed"));
    // A new buffer starts as zeros, as a new array does, however large it is.
    Intrinsics.add(
        UNSAFE + "setMemory(Ljava/lang/Object;JJB)", (thread, args) -> makesBuffer(thread));
    Intrinsics.ignore(
        "java/nio/Bits.reserveMemory",
        "java/nio/Bits.unreserveMemory",
        "sun/misc/Unsafe.beforeMemoryAccess");
    // No collector runs, so a cleaner need not join the JVM's list of them.
    function(CLEANER.replace('.', '/') + ".add", ValueType.REFERENCE, (thread, args) -> args[0]);
    action(
        Intrinsics.PRIMITIVES + "readPiece", (thread, args) -> thread.memory.raw.readPiece(args));
    action(
        Intrinsics.PRIMITIVES + "loadUnit",
        (thread, args) ->
            accessUnit(
                thread, args, Memory.Action.read(Mode.PLAIN), 0, Delivery.bits(ValueType.LONG)));
    action(
        Intrinsics.PRIMITIVES + "storeUnit",
        (thread, args) ->
            accessUnit(thread, args, Memory.Action.write(Mode.PLAIN), args[3], Delivery.NOTHING));
  }

  /** Whether this is a buffer's cleaner, whose links to the JVM's others mean nothing. */
  static boolean isCleaner(Object real) {
    return real.getClass().getName().equals(CLEANER);
  }

  /** Whether the JDK's own calls lead here from the constructor of a direct buffer. */
  private static boolean makesBuffer(Interpreter thread) {
    for (Activation each = thread.state.frame;
        each != null && each.code.inJdk();
        each = each.caller) {
      if (MappedByteBuffer.class.isAssignableFrom(each.code.owner)) {
        return each.constructing != Ref.NULL;
      }
    }
    return false;
  }

  private static void accessUnit(
      Interpreter thread, long[] args, Memory.Action action, long operand, Delivery result) {
    RawMemory raw = thread.memory.raw;
    int bytes = (int) args[2];
    raw.access(
        raw.locate(args[0], args[1], bytes),
        ValueType.integer(bytes),
        action,
        false,
        operand,
        0,
        result);
  }

  // The models, which are only ever interpreted.

  @Replaces(UNSAFE + "setMemory0")
  static void fill(Object unsafe, @Nullable Object base, long offset, long bytes, byte value) {
    int unit = unit(offset | bytes);
    for (long done = 0; done < bytes; done += unit) {
      Primitives.storeUnit(base, offset + done, unit, (value & 0xFF) * 0x0101_0101_0101_0101L);
    }
  }

  @Replaces(UNSAFE + "copyMemory0")
  static void copy(
      Object unsafe,
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes) {
    move(source, from, target, to, bytes, unit(from | to | bytes), false);
  }

  @Replaces(UNSAFE + "copySwapMemory0")
  static void copySwapped(
      Object unsafe,
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes,
      long unit) {
    move(source, from, target, to, bytes, (int) unit, true);
  }

  /** The widest that the offsets and the length allow, as the Javadoc of {@code Unsafe} says. */
  private static int unit(long offsets) {
    return (int) Long.lowestOneBit(offsets | Cells.WORD);
  }

  @SuppressWarnings("ReferenceEquality") // Only one and the same array can overlap itself.
  private static void move(
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes,
      int unit,
      boolean swaps) {
    boolean backwards = source == target && from < to && to < from + bytes;
    for (long done = 0; done < bytes; done += unit) {
      long offset = backwards ? bytes - unit - done : done;
      long bits = Primitives.loadUnit(source, from + offset, unit);
      Primitives.storeUnit(
          target,
          to + offset,
          unit,
          swaps ? Long.reverseBytes(bits) >> (Long.SIZE - Byte.SIZE * unit) : bits);
    }
  }
}
