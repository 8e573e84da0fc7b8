package dev.jumpq.explorer.vm;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.LongStream;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Works out how long a loop goes on as it does, where its rounds only add to counters.
 *
 * <p>Two rounds are traced. If they run the same instructions, and values that differ between them
 * are only moved, added and compared, then a round is an affine function of the state. If both
 * rounds also change the state by the same amounts, so does every later one, until a comparison
 * turns or a number overflows. That round can be computed, so the result is exact.
 */
final class Drift {
  /** No run is long enough to count this far. */
  static final long ENDLESS = 1L << 59;

  /**
   * An instruction, and the operand stack that it met.
   *
   * @param interpreted whether it is a call whose arguments surely go to bytecode
   */
  @SuppressWarnings("ArrayRecordComponent") // Samples are never compared whole.
  record Sample(AbstractInsnNode instruction, long[] stack, boolean interpreted) {
    static Sample of(Activation frame) {
      boolean interpreted =
          frame.code.links[frame.pc] instanceof Code callee
              && callee.intrinsic == null
              && callee.is(ACC_STATIC | ACC_PRIVATE | ACC_FINAL);
      return new Sample(
          frame.code.instructions[frame.pc],
          Arrays.copyOfRange(frame.slots, frame.code.maxLocals, frame.top),
          interpreted);
    }
  }

  private final ThreadState first;
  private final long[] steps;
  private long untilTurn = ENDLESS;
  private long untilOverflow = ENDLESS;
  private boolean compares;
  private boolean affine = true;

  /** From three states in a row, and the two rounds between them. */
  Drift(List<ThreadState> states, List<Sample> earlier, List<Sample> later) {
    first = states.get(0);
    long[] start = values(first);
    long[] next = values(states.get(1));
    steps = new long[start.length];
    affine = start.length == next.length && earlier.size() == later.size();
    for (int index = 0; affine && index < start.length; index++) {
      steps[index] = next[index] - start[index];
      bound(start[index], next[index]);
    }
    affine = affine && after(1).equals(states.get(1)) && after(2).equals(states.get(2));
    for (int index = 0; affine && index < earlier.size(); index++) {
      follow(earlier.get(index), later.get(index));
    }
  }

  private static long[] values(ThreadState state) {
    LongStream.Builder values = LongStream.builder();
    ThreadState unused =
        state.map(
            value -> {
              values.add(value);
              return value;
            });
    return values.build().toArray();
  }

  /** How many rounds from the first state surely go the same way; 0 if that cannot be told. */
  long rounds() {
    return !affine ? 0 : compares ? Math.min(untilTurn, untilOverflow) : ENDLESS;
  }

  ThreadState after(long rounds) {
    PrimitiveIterator.OfLong each = Arrays.stream(steps).iterator();
    return first.map(value -> value + each.nextLong() * rounds);
  }

  private void follow(Sample earlier, Sample later) {
    long[] before = earlier.stack;
    long[] after = later.stack;
    int opcode = earlier.instruction.getOpcode();
    if (!earlier.instruction.equals(later.instruction)) {
      affine = false;
    } else if (!Arrays.equals(before, after)) {
      for (int slot = 0; slot < before.length; slot++) {
        bound(before[slot], after[slot]);
      }
      int top = before.length - 1;
      if (opcode >= IFEQ && opcode <= IFLE) {
        compare(before[top], 0, after[top], 0);
      } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
        compare(before[top - 1], before[top], after[top - 1], after[top]);
      } else if (opcode == LCMP) {
        compare(before[top - 3], before[top - 1], after[top - 3], after[top - 1]);
      } else {
        affine &= earlier.interpreted || onlyMovesOrAdds(opcode);
      }
    }
  }

  private static boolean onlyMovesOrAdds(int opcode) {
    return opcode <= ALOAD
        || (opcode >= ISTORE && opcode <= ASTORE)
        || (opcode >= POP && opcode <= LADD)
        || Set.of(
                ISUB, LSUB, INEG, LNEG, IINC, I2L, GOTO, IRETURN, LRETURN, GETFIELD, PUTFIELD,
                GETSTATIC)
            .contains(opcode);
  }

  /** Keeps a value within its type. A {@code long} that fits an {@code int} is taken for one. */
  private void bound(long first, long second) {
    if (first == second) {
      return;
    }
    affine &=
        LongStream.of(first, second)
            .noneMatch(value -> Symbols.is(value) || Ref.looksLikeOne(value));
    boolean narrow = first == (int) first && second == (int) second;
    long edge =
        second > first
            ? (narrow ? Integer.MAX_VALUE : Long.MAX_VALUE)
            : (narrow ? Integer.MIN_VALUE : Long.MIN_VALUE);
    untilOverflow = Math.min(untilOverflow, quotient(minus(edge, first), minus(second, first)));
  }

  private void compare(long left, long right, long nextLeft, long nextRight) {
    BigInteger gap = minus(left, right);
    BigInteger step = minus(nextLeft, nextRight).subtract(gap);
    // Sides that move together keep their order only until one overflows.
    compares |= left != nextLeft || right != nextRight;
    if (step.signum() != 0 && gap.signum() != step.signum()) {
      untilTurn = Math.min(untilTurn, quotient(gap.negate(), step));
    }
  }

  private static BigInteger minus(long left, long right) {
    return BigInteger.valueOf(left).subtract(BigInteger.valueOf(right));
  }

  private static long quotient(BigInteger distance, BigInteger step) {
    return distance.divide(step).min(BigInteger.valueOf(ENDLESS)).longValueExact();
  }
}
