package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Kind.asDouble;
import static dev.jumpq.explorer.vm.Kind.asFloat;
import static dev.jumpq.explorer.vm.Kind.bits;
import static org.objectweb.asm.Opcodes.*;

/** The instructions that only compute: stack shuffles, arithmetic, conversions and comparisons. */
final class Arithmetic {
  /** The order in which the instruction set lists the variants of a typed instruction. */
  private static final Kind[] TYPED = {
    Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.REFERENCE
  };

  private static final Kind[] NARROWED = {Kind.BYTE, Kind.CHAR, Kind.SHORT};

  private Arithmetic() {}

  static Kind typed(int variant) {
    return TYPED[variant];
  }

  /** Runs an instruction from {@code POP} to {@code DCMPG}, other than {@code IINC}. */
  static void run(int opcode, Activation frame) {
    if (opcode <= SWAP) {
      shuffle(opcode, frame);
    } else if (opcode <= DREM) {
      Kind kind = TYPED[(opcode - IADD) % 4];
      long right = frame.pop(kind);
      frame.push(binary(opcode - (opcode - IADD) % 4, kind, frame.pop(kind), right), kind);
    } else if (opcode <= DNEG) {
      Kind kind = TYPED[opcode - INEG];
      frame.push(negate(kind, frame.pop(kind)), kind);
    } else if (opcode <= LXOR) {
      Kind kind = TYPED[(opcode - ISHL) % 2];
      long right = opcode <= LUSHR ? frame.pop() : frame.pop(kind);
      frame.push(kind.narrow(bitwise(opcode, frame.pop(kind), right)), kind);
    } else if (opcode <= D2F) {
      int from = (opcode - I2L) / 3;
      int other = (opcode - I2L) % 3;
      Kind to = TYPED[other < from ? other : other + 1];
      frame.push(convert(frame.pop(TYPED[from]), TYPED[from], to), to);
    } else if (opcode <= I2S) {
      frame.push(NARROWED[opcode - I2B].narrow(frame.pop()));
    } else {
      frame.push(compare(opcode, frame));
    }
  }

  private static void shuffle(int opcode, Activation frame) {
    long[] slots = frame.slots;
    switch (opcode) {
      case POP -> frame.top -= 1;
      case POP2 -> frame.top -= 2;
      case SWAP -> {
        long upper = frame.pop();
        long lower = frame.pop();
        frame.push(upper);
        frame.push(lower);
      }
      default -> {
        int copied = opcode < DUP2 ? 1 : 2;
        int moved = copied + (opcode - DUP) % 3;
        int bottom = frame.top - moved;
        System.arraycopy(slots, bottom, slots, bottom + copied, moved);
        System.arraycopy(slots, frame.top, slots, bottom, copied);
        frame.top += copied;
      }
    }
  }

  private static long binary(int operation, Kind kind, long left, long right) {
    if (kind == Kind.FLOAT) {
      // Doubles are wide enough that rounding twice gives the float result.
      return bits((float) floating(operation, asFloat(left), asFloat(right)));
    } else if (kind == Kind.DOUBLE) {
      return bits(floating(operation, asDouble(left), asDouble(right)));
    } else if (right == 0 && operation >= IDIV) {
      throw new Raised(new ArithmeticException("/ by zero"));
    }
    return kind.narrow(
        switch (operation) {
          case IADD -> left + right;
          case ISUB -> left - right;
          case IMUL -> left * right;
          case IDIV -> left / right;
          default -> left % right;
        });
  }

  private static double floating(int operation, double left, double right) {
    return switch (operation) {
      case IADD -> left + right;
      case ISUB -> left - right;
      case IMUL -> left * right;
      case IDIV -> left / right;
      default -> left % right;
    };
  }

  private static long negate(Kind kind, long value) {
    return switch (kind) {
      case FLOAT -> bits(-asFloat(value));
      case DOUBLE -> bits(-asDouble(value));
      default -> kind.narrow(-value);
    };
  }

  private static long bitwise(int opcode, long left, long right) {
    return switch (opcode) {
      case ISHL -> left << (right & 31);
      case LSHL -> left << right;
      case ISHR -> left >> (right & 31);
      case LSHR -> left >> right;
      case IUSHR -> (left & 0xFFFF_FFFFL) >>> (right & 31);
      case LUSHR -> left >>> right;
      case IAND, LAND -> left & right;
      case IOR, LOR -> left | right;
      default -> left ^ right;
    };
  }

  private static long convert(long value, Kind from, Kind to) {
    Number number = (Number) from.box(value);
    return switch (to) {
      case INT -> number.intValue();
      case LONG -> number.longValue();
      case FLOAT -> bits(number.floatValue());
      default -> bits(number.doubleValue());
    };
  }

  private static int compare(int opcode, Activation frame) {
    Kind kind = opcode == LCMP ? Kind.LONG : opcode <= FCMPG ? Kind.FLOAT : Kind.DOUBLE;
    long right = frame.pop(kind);
    long left = frame.pop(kind);
    if (kind == Kind.LONG) {
      return Long.compare(left, right);
    }
    double first = ((Number) kind.box(left)).doubleValue();
    double second = ((Number) kind.box(right)).doubleValue();
    if (Double.isNaN(first) || Double.isNaN(second)) {
      return opcode == FCMPG || opcode == DCMPG ? 1 : -1;
    }
    return first == second ? 0 : first < second ? -1 : 1;
  }

  /** Pops a conditional jump's operands, and says whether it is taken. */
  static boolean jumps(int opcode, Activation frame) {
    long right = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE ? frame.pop() : 0;
    long left = frame.pop();
    return switch (opcode) {
      case IFEQ, IF_ICMPEQ, IFNULL -> left == right;
      case IFNE, IF_ICMPNE, IFNONNULL -> left != right;
      case IFLT, IF_ICMPLT -> left < right;
      case IFGE, IF_ICMPGE -> left >= right;
      case IFGT, IF_ICMPGT -> left > right;
      case IFLE, IF_ICMPLE -> left <= right;
      case IF_ACMPEQ -> Ref.id(left) == Ref.id(right);
      case IF_ACMPNE -> Ref.id(left) != Ref.id(right);
      default -> throw new Unsupported("the jsr instruction");
    };
  }
}
