package dev.jumpq.audit.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Where the operands of instructions come from, as far as that gives an access a name. */
final class Operands {
  private static final Pattern HANDLE = Pattern.compile("J|.*/(VarHandle|Atomic\\w+FieldUpdater);");

  /**
   * One operand.
   *
   * @param name the field that it was read from or is a handle of, or {@code null}; or else empty
   * @param constant whether it is the same at each call
   * @param parameter which of its method's arguments it is, counting the receiver; or -1
   */
  record Operand(String name, boolean constant, int parameter) {
    static final Operand UNKNOWN = new Operand("", false, -1);

    /** The same operand, as the caller that passes these arguments knows it. */
    Operand given(List<Operand> arguments) {
      return parameter < 0 ? this : arguments.get(parameter);
    }
  }

  private final Classes classes;
  private final Map<Routine, Frame<SourceValue>[]> frames = new HashMap<>();

  Operands(Classes classes) {
    this.classes = classes;
  }

  /** The last {@code count} values on the stack before an instruction. */
  List<Operand> of(Place place, int count) {
    Routine routine = place.routine();
    int position = routine.method().instructions.indexOf(place.node());
    Frame<SourceValue> frame =
        frames.computeIfAbsent(routine, unused -> analyze(routine, new ThroughCopies()))[position];
    List<Operand> operands = new ArrayList<>();
    for (int depth = count; depth > 0; depth--) {
      // Dead code has no frame.
      operands.add(
          frame == null ? Operand.UNKNOWN : describe(frame.getStack(frame.getStackSize() - depth)));
    }
    return operands;
  }

  private Operand describe(SourceValue value) {
    if (value.insns.size() != 1) {
      return Operand.UNKNOWN;
    }
    AbstractInsnNode source = value.insns.iterator().next();
    if (source instanceof VarInsnNode parameter) {
      return new Operand("", false, parameter.var);
    } else if (source instanceof FieldInsnNode field) {
      boolean isStatic = field.getOpcode() == Opcodes.GETSTATIC;
      return new Operand(isStatic ? meaning(field) : field.name, isStatic, -1);
    }
    return source.getOpcode() == Opcodes.ACONST_NULL
        ? new Operand("null", true, -1)
        : Operand.UNKNOWN;
  }

  /** Every way to make a handle, an updater or an offset names the field in a string. */
  private String meaning(FieldInsnNode constant) {
    List<Place> initializer =
        classes
            .field(constant)
            .filter(field -> HANDLE.matcher(constant.desc).matches())
            .flatMap(field -> classes.initializer(field.owner()))
            .map(Routine::places)
            .orElse(List.of());
    String latest = constant.name;
    for (Place place : initializer) {
      if (place.node() instanceof LdcInsnNode load && load.cst instanceof String text) {
        latest = text;
      } else if (place.node() instanceof FieldInsnNode store
          && store.getOpcode() == Opcodes.PUTSTATIC) {
        if (store.name.equals(constant.name)) {
          return latest;
        }
        latest = constant.name;
      }
    }
    return constant.name;
  }

  static Frame<SourceValue>[] analyze(Routine routine, SourceInterpreter interpreter) {
    try {
      return new Analyzer<>(interpreter).analyze(routine.owner().name, routine.method());
    } catch (AnalyzerException invalid) {
      throw new IllegalArgumentException(
          "cannot read " + routine + ": " + invalid.getMessage(), invalid);
    }
  }

  /** Looks through local variables and casts. A {@link VarInsnNode} stands for a parameter. */
  private static final class ThroughCopies extends SourceInterpreter {
    private int parameters;

    ThroughCopies() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new VarInsnNode(Opcodes.ALOAD, parameters++));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
      return node.getOpcode() == Opcodes.CHECKCAST ? value : super.unaryOperation(node, value);
    }
  }
}
