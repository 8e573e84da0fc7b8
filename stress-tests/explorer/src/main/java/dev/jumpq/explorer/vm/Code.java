package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method, ready to interpret. Shared by all explorations. */
final class Code {
  final Class<?> owner;
  final MethodNode method;

  /** The explorer's own glue, which call stacks leave out. */
  final boolean hidden;

  /** The receiver, if any, and the parameters. */
  final Kind[] parameters;

  final Kind result;
  final int maxLocals;
  final int maxStack;
  final AbstractInsnNode[] instructions;

  /** What each instruction resolved to. Racy, so it holds only immutable objects. */
  final @Nullable Object[] links;

  final @Nullable Intrinsic intrinsic;

  private final String file;
  private final List<Integer> lines = new ArrayList<>();
  private final IdentityHashMap<LabelNode, Integer> labels = new IdentityHashMap<>();
  private final BitSet loops = new BitSet();
  private @Nullable Liveness liveness;

  Code(Class<?> owner, MethodNode method, String file, boolean hidden) {
    this.owner = owner;
    this.method = method;
    this.file = file;
    this.hidden = hidden;
    parameters = kinds(method.desc, !is(Opcodes.ACC_STATIC));
    result = Kind.of(Type.getReturnType(method.desc));
    maxLocals = method.maxLocals;
    maxStack = method.maxStack;
    List<AbstractInsnNode> real = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode node = method.instructions.getFirst();
        node != null;
        node = node.getNext()) {
      if (node instanceof LabelNode label) {
        labels.put(label, real.size());
      } else if (node instanceof LineNumberNode number) {
        line = number.line;
      } else if (node.getOpcode() >= 0) {
        real.add(node);
        lines.add(line);
      }
    }
    instructions = real.toArray(AbstractInsnNode[]::new);
    links = new Object[instructions.length];
    for (int pc = 0; pc < instructions.length; pc++) {
      for (int next : successors(pc)) {
        if (next <= pc) {
          loops.set(next, pc + 1);
        }
      }
    }
    intrinsic = hidden && !is(Opcodes.ACC_NATIVE) ? null : Intrinsics.of(owner, method);
  }

  static Kind[] kinds(String descriptor, boolean receiver) {
    List<Kind> kinds = new ArrayList<>(receiver ? List.of(Kind.REFERENCE) : List.of());
    for (Type type : Type.getArgumentTypes(descriptor)) {
      kinds.add(Kind.of(type));
    }
    return kinds.toArray(Kind[]::new);
  }

  boolean inJdk() {
    ClassLoader loader = owner.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Whether this is a constructor at whose end its class's final fields freeze. */
  boolean setsFinals() {
    return method.name.equals("<init>")
        && Layout.of(owner).declaresFinals
        && Arrays.stream(instructions)
            .anyMatch(
                node ->
                    node instanceof FieldInsnNode field
                        && field.getOpcode() == Opcodes.PUTFIELD
                        && field.owner.equals(Type.getInternalName(owner))
                        && Layout.of(owner).field(field.name).isFinal());
  }

  /** Whether its result is a random number. */
  boolean drawsRandomly() {
    return RandomGenerator.class.isAssignableFrom(owner)
        && inJdk()
        && method.name.startsWith("next")
        && result.bytes > 0;
  }

  boolean isJumpTarget(int pc) {
    return IntStream.range(0, instructions.length)
        .anyMatch(from -> from != pc - 1 && successors(from).contains(pc));
  }

  boolean is(int flags) {
    return (method.access & flags) != 0;
  }

  int pcOf(LabelNode label) {
    return Objects.requireNonNull(labels.get(label));
  }

  boolean inLoop(int pc) {
    return loops.get(pc);
  }

  boolean hasLoop() {
    return !loops.isEmpty();
  }

  /** Where control can go from an instruction, exceptions aside. */
  List<Integer> successors(int pc) {
    AbstractInsnNode node = instructions[pc];
    int opcode = node.getOpcode();
    List<LabelNode> targets = new ArrayList<>();
    if (node instanceof JumpInsnNode jump) {
      return opcode == Opcodes.GOTO ? List.of(pcOf(jump.label)) : List.of(pc + 1, pcOf(jump.label));
    } else if (node instanceof TableSwitchInsnNode table) {
      targets.addAll(table.labels);
      targets.add(table.dflt);
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      targets.addAll(lookup.labels);
      targets.add(lookup.dflt);
    } else if (!isReturn(opcode) && opcode != Opcodes.ATHROW && opcode != Opcodes.RET) {
      return List.of(pc + 1);
    }
    return targets.stream().map(this::pcOf).toList();
  }

  static boolean isReturn(int opcode) {
    return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
  }

  /** The handlers that cover an instruction, innermost first. */
  List<TryCatchBlockNode> handlers(int pc) {
    return method.tryCatchBlocks.stream()
        .filter(block -> pcOf(block.start) <= pc && pc < pcOf(block.end))
        .toList();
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
    return new Frame(owner, method.name, method.desc, pc, file, lines.get(pc));
  }

  @Override
  public String toString() {
    return owner.getName() + "." + method.name;
  }
}
