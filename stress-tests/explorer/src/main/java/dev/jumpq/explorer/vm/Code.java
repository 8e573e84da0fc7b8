package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.Instructions;
import dev.jumpq.explorer.model.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method, ready to interpret. Shared by all explorations. */
final class Code {
  private static final int LONGEST_ACCESSOR = 16;

  final Class<?> owner;
  final MethodNode method;

  /** The explorer's own glue, which call stacks leave out. */
  final boolean hidden;

  /** The receiver, if any, and the parameters. */
  final ValueType[] parameters;

  /** The slots that they fill on the operand stack. */
  final int parameterSlots;

  final ValueType result;
  final int maxLocals;
  final int maxStack;
  final Instructions flow;
  final AbstractInsnNode[] instructions;

  /** What each instruction resolved to. It is read racily, so it holds immutable objects. */
  final @Nullable Object[] links;

  final @Nullable Intrinsic intrinsic;

  private final String file;
  private @Nullable Liveness liveness;

  Code(Class<?> owner, MethodNode method, String file, boolean hidden) {
    this.owner = owner;
    this.method = method;
    this.file = file;
    this.hidden = hidden;
    parameters = kinds(method.desc, !is(Opcodes.ACC_STATIC));
    parameterSlots = slots(parameters);
    result = ValueType.of(Type.getReturnType(method.desc));
    maxLocals = method.maxLocals;
    maxStack = method.maxStack;
    flow = new Instructions(method);
    instructions = flow.all().toArray(AbstractInsnNode[]::new);
    links = new Object[instructions.length];
    intrinsic = hidden && !is(Opcodes.ACC_NATIVE) ? null : Intrinsics.of(owner, method);
  }

  static ValueType[] kinds(String descriptor, boolean receiver) {
    List<ValueType> kinds = new ArrayList<>(receiver ? List.of(ValueType.REFERENCE) : List.of());
    for (Type type : Type.getArgumentTypes(descriptor)) {
      kinds.add(ValueType.of(type));
    }
    return kinds.toArray(ValueType[]::new);
  }

  static int slots(ValueType[] kinds) {
    int slots = 0;
    for (ValueType kind : kinds) {
      slots += kind.slots();
    }
    return slots;
  }

  boolean inJdk() {
    return Frame.isJdks(owner);
  }

  /** Whether this is a constructor at whose end its class's final fields freeze. */
  boolean setsFinals() {
    return method.name.equals("<init>")
        && ClassLayout.of(owner).declaresFinals
        && Arrays.stream(instructions)
            .anyMatch(
                node ->
                    node instanceof FieldInsnNode field
                        && field.getOpcode() == Opcodes.PUTFIELD
                        && field.owner.equals(Type.getInternalName(owner))
                        && ClassLayout.of(owner).field(field.name).isFinal());
  }

  /** Whether its result is a random number. */
  boolean drawsRandomly() {
    return RandomGenerator.class.isAssignableFrom(owner)
        && inJdk()
        && method.name.startsWith("next")
        && result.bytes > 0;
  }

  boolean is(int flags) {
    return (method.access & flags) != 0;
  }

  /** The first of several threads to resolve an instruction decides what it is for all. */
  synchronized Object link(int pc, Object resolved) {
    Object first = Objects.requireNonNullElse(links[pc], resolved);
    links[pc] = first;
    return first;
  }

  Liveness liveness() {
    Liveness known = liveness;
    if (known == null) {
      known = new Liveness(this);
      liveness = known;
    }
    return known;
  }

  /** Resolves a class name as this method's own code would. */
  Class<?> resolve(String internalName) {
    if (internalName.equals(Type.getInternalName(owner))) {
      return owner;
    } else if (internalName.equals(Type.getInternalName(Primitives.class))) {
      return Primitives.class;
    }
    return Jvm.load(internalName.replace('/', '.'), owner.getClassLoader());
  }

  Frame frame(int pc) {
    return new Frame(owner, method.name, method.desc, pc, file, flow.line(pc), isAccessorAt(pc));
  }

  /** Whether the other instructions only fetch this one's operands and pass on its result. */
  private boolean isAccessorAt(int pc) {
    if (instructions.length > LONGEST_ACCESSOR || method.name.startsWith("lambda$")) {
      return false;
    }
    return IntStream.range(0, instructions.length)
        .filter(other -> other != pc)
        .map(other -> instructions[other].getOpcode())
        .allMatch(
            opcode ->
                opcode < Opcodes.IASTORE
                    || (opcode > Opcodes.SASTORE && opcode < Opcodes.IFEQ)
                    || Instructions.isReturn(opcode)
                    || opcode == Opcodes.GETSTATIC
                    || opcode == Opcodes.CHECKCAST
                    || (opcode == Opcodes.GETFIELD && instructions[pc] instanceof MethodInsnNode));
  }

  @Override
  public String toString() {
    return owner.getName() + "." + method.name;
  }
}
