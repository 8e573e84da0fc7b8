package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.ValueType.asDouble;
import static dev.jumpq.explorer.vm.ValueType.asFloat;
import static dev.jumpq.explorer.vm.ValueType.bits;
import static org.objectweb.asm.Opcodes.*;

/** The instructions that only compute: stack shuffles, arithmetic, conversions and comparisons. */
final class Arithmetic {
  /** The order in which the instruction set lists the variants of a typed instruction. */
  private static final ValueType[] TYPED = {
    ValueType.INT, ValueType.LONG, ValueType.FLOAT, ValueType.DOUBLE, ValueType.REFERENCE
  };

  private static final ValueType[] NARROWED = {ValueType.BYTE, ValueType.CHAR, ValueType.SHORT};

  private Arithmetic() {}

  static ValueType typed(int variant) {
    return TYPED[variant];
  }

  static int variant(ValueType kind) {
    return kind == ValueType.LONG
        ? 1
        : kind == ValueType.FLOAT ? 2 : kind == ValueType.DOUBLE ? 3 : 0;
  }

  /** Runs an instruction from {@code POP} to {@code DCMPG}, other than {@code IINC}. */
  static void run(int opcode, Activation frame, Symbols symbols) {
    if (opcode <= SWAP) {
      shuffle(opcode, frame);
      return;
    }
    long right = frame.pop(rightOperand(opcode));
    long left = frame.pop(leftOperand(opcode));
    if (right == 0 && opcode >= IDIV && opcode <= DREM && (opcode - IADD) % 4 < 2) {
      throw new Raised(new ArithmeticException("/ by zero"));
    }
    frame.push(
        Symbols.is(left) || Symbols.is(right)
            ? symbols.apply(opcode, left, right)
            : Symbols.plain(apply(opcode, left, right)),
        result(opcode));
  }

  static ValueType leftOperand(int opcode) {
    if (opcode <= DNEG) {
      return TYPED[(opcode - IADD) % 4];
    } else if (opcode <= LXOR) {
      return TYPED[(opcode - ISHL) % 2];
    } else if (opcode <= D2F) {
      return TYPED[(opcode - I2L) / 3];
    } else if (opcode <= I2S) {
      return ValueType.INT;
    }
    return opcode == LCMP ? ValueType.LONG : opcode <= FCMPG ? ValueType.FLOAT : ValueType.DOUBLE;
  }

  /** {@link ValueType#VOID} if the instruction has one operand. */
  static ValueType rightOperand(int opcode) {
    if (opcode >= ISHL && opcode <= LUSHR) {
      return ValueType.INT;
    }
    boolean unary = (opcode >= INEG && opcode <= DNEG) || (opcode >= I2L && opcode <= I2S);
    return unary ? ValueType.VOID : leftOperand(opcode);
  }

  private static ValueType result(int opcode) {
    if (opcode >= I2L && opcode <= D2F) {
      int other = (opcode - I2L) % 3;
      return TYPED[other < (opcode - I2L) / 3 ? other : other + 1];
    }
    return opcode <= LXOR ? leftOperand(opcode) : ValueType.INT;
  }

  /** What an instruction from {@code IADD} on makes of two numbers. */
  static long apply(int opcode, long left, long right) {
    ValueType kind = leftOperand(opcode);
    if (opcode <= DREM) {
      return binary(opcode - (opcode - IADD) % 4, kind, left, right);
    } else if (opcode <= DNEG) {
      return negate(kind, left);
    } else if (opcode <= LXOR) {
      return kind.narrow(bitwise(opcode, left, right));
    } else if (opcode <= D2F) {
      return convert(left, kind, result(opcode));
    }
    return opcode <= I2S ? NARROWED[opcode - I2B].narrow(left) : compare(opcode, kind, left, right);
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

  private static long binary(int operation, ValueType kind, long left, long right) {
    if (kind == ValueType.FLOAT) {
      // Doubles are wide enough that rounding twice gives the float result.
      return bits((float) floating(operation, asFloat(left), asFloat(right)));
    } else if (kind == ValueType.DOUBLE) {
      return bits(floating(operation, asDouble(left), asDouble(right)));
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

  private static long negate(ValueType kind, long value) {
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

  private static long convert(long value, ValueType from, ValueType to) {
    Number number = (Number) from.box(value);
    return switch (to) {
      case INT -> number.intValue();
      case LONG -> number.longValue();
      case FLOAT -> bits(number.floatValue());
      default -> bits(number.doubleValue());
    };
  }

  private static int compare(int opcode, ValueType kind, long left, long right) {
    if (kind == ValueType.LONG) {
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
