package dev.jumpq.audit.code;

import dev.jumpq.explorer.bytecode.Instructions;
import dev.jumpq.explorer.model.Frame;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method of one build, with its instructions numbered as {@link Frame#instruction} is. */
public final class Routine {
  private final ClassNode owner;
  private final MethodNode method;
  private final Instructions flow;
  private final List<AbstractInsnNode> instructions;
  private final BitSet assertions = new BitSet();

  Routine(ClassNode owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    flow = new Instructions(method);
    instructions = flow.all();
    for (int index = 1; index < size(); index++) {
      if (instructions.get(index - 1) instanceof FieldInsnNode flag
          && flag.name.equals("$assertionsDisabled")
          && instructions.get(index) instanceof JumpInsnNode skip
          && skip.getOpcode() == Opcodes.IFNE) {
        assertions.set(index - 1, endOfAssertion(index));
      }
    }
  }

  /** The jump over an assertion may go anywhere, such as back to the top of a loop. */
  private int endOfAssertion(int start) {
    int end = start;
    while (end < size() - 1 && instructions.get(end).getOpcode() != Opcodes.ATHROW) {
      end++;
    }
    return end + 1;
  }

  ClassNode owner() {
    return owner;
  }

  MethodNode method() {
    return method;
  }

  public String className() {
    return owner.name.replace('/', '.');
  }

  public String name() {
    return method.name;
  }

  public boolean isClassInitializer() {
    return method.name.equals("<clinit>");
  }

  /** Whether it is a constructor or a class initialiser. */
  public boolean initializes() {
    return method.name.startsWith("<");
  }

  /** The path below a source folder; empty if the class has no debug information. */
  public String sourceFile() {
    return owner.sourceFile == null ? "" : owner.name.replaceFirst("[^/]*$", "") + owner.sourceFile;
  }

  /** The same for the same method in any build. */
  String signature() {
    return className() + "." + method.name + method.desc;
  }

  /** Such as {@code (Object, long)}. */
  String parameters() {
    return Arrays.stream(Type.getArgumentTypes(method.desc))
        .map(type -> type.getClassName().replaceFirst(".*\\.", ""))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  boolean is(int flags) {
    return (method.access & flags) != 0;
  }

  int size() {
    return instructions.size();
  }

  AbstractInsnNode instruction(int index) {
    return instructions.get(index);
  }

  int line(int index) {
    return flow.line(index);
  }

  int indexOf(LabelNode label) {
    return flow.indexOf(label);
  }

  /** Where control can go from an instruction, exceptions aside. */
  List<Integer> successors(int index) {
    return flow.successors(index);
  }

  List<TryCatchBlockNode> handlers(int index) {
    return flow.handlers(index);
  }

  /** Its instructions, but for those of {@code assert} statements, which do not run. */
  List<Place> places() {
    return IntStream.range(0, size())
        .filter(index -> !assertions.get(index))
        .mapToObj(index -> new Place(this, index))
        .toList();
  }

  boolean hasLoop() {
    return places().stream().anyMatch(place -> flow.inLoop(place.index()));
  }

  /** Such as {@code MpscQueue.offer}. */
  @Override
  public String toString() {
    return owner.name.replaceFirst(".*/", "") + "." + method.name;
  }
}
