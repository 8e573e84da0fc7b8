package dev.jumpq.explorer.vm;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;

import dev.jumpq.explorer.bytecode.Instructions;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the instructions that only pass time. This is a backward slice: an instruction matters if
 * it has an effect, feeds one that matters, or is a branch that decides which of those comes next.
 * A local that only the rest read is a back-off counter, and forgetting it changes no event.
 */
final class BackOff {
  private static final int DEEPEST_HELPER = 4;
  private static final Set<String> PAUSES =
      Set.of("java/lang/Thread.onSpinWait()V", "java/lang/Thread.yield()V");
  private static final String PARK = "java/util/concurrent/locks/LockSupport.parkNanos(J)V";

  private final Code code;
  private final IdentityHashMap<AbstractInsnNode, Integer> pcs = new IdentityHashMap<>();
  private final Map<Integer, Set<AbstractInsnNode>> inputs = new HashMap<>();
  private final BitSet matters = new BitSet();

  private BackOff(Code code) {
    this.code = code;
    for (int pc = 0; pc < code.instructions.length; pc++) {
      pcs.put(code.instructions[pc], pc);
    }
  }

  static BitSet idleInstructions(Code code) {
    return new BackOff(code).slice();
  }

  /** Whether an instruction that only passes time may do so by parking. */
  static boolean parks(Code code, int pc) {
    if (!(code.instructions[pc] instanceof MethodInsnNode call) || PAUSES.contains(nameOf(call))) {
      return false;
    } else if (nameOf(call).equals(PARK)) {
      return true;
    }
    Code helper = target(code, call);
    return IntStream.range(0, helper.instructions.length).anyMatch(each -> parks(helper, each));
  }

  private static String nameOf(MethodInsnNode call) {
    return call.owner + "." + call.name + call.desc;
  }

  private static Code target(Code caller, MethodInsnNode call) {
    return Methods.of(caller.resolve(call.owner)).resolve(call.name, call.desc);
  }

  private BitSet slice() {
    int length = code.instructions.length;
    findInputs();
    for (int pc = 0; pc < length; pc++) {
      if (!isHarmless(code, pc, 0)) {
        need(pc);
      }
    }
    for (int known = -1; known != matters.cardinality(); ) {
      known = matters.cardinality();
      for (int pc = 0; pc < length; pc++) {
        if (!matters.get(pc) && code.flow.successors(pc).size() > 1 && decides(pc)) {
          need(pc);
        }
      }
    }
    matters.flip(0, length);
    return matters;
  }

  private void need(int pc) {
    if (!matters.get(pc)) {
      matters.set(pc);
      for (AbstractInsnNode input : inputs.getOrDefault(pc, Set.of())) {
        need(Objects.requireNonNull(pcs.get(input)));
      }
    }
  }

  /** Whether a branch leads to more than one instruction that matters, or to a loop with no end. */
  private boolean decides(int branch) {
    BitSet seen = new BitSet();
    Deque<Integer> queue = new ArrayDeque<>(code.flow.successors(branch));
    int reached = 0;
    while (!queue.isEmpty()) {
      int pc = queue.remove();
      if (!seen.get(pc)) {
        seen.set(pc);
        if (matters.get(pc)) {
          reached++;
        } else {
          queue.addAll(code.flow.successors(pc));
        }
      }
    }
    return reached != 1 || mayLoopWithin(seen);
  }

  private boolean mayLoopWithin(BitSet region) {
    BitSet idle = (BitSet) region.clone();
    idle.andNot(matters);
    return idle.stream()
        .anyMatch(
            pc ->
                code.flow.successors(pc).stream()
                    .anyMatch(to -> to <= pc && leadsTo(to, pc, idle) && !isCounted(code, to, pc)));
  }

  /** Whether control can pass from one instruction to another without leaving a set of them. */
  private boolean leadsTo(int from, int to, BitSet within) {
    BitSet left = (BitSet) within.clone();
    for (Deque<Integer> queue = new ArrayDeque<>(List.of(from)); !queue.isEmpty(); ) {
      int pc = queue.remove();
      if (left.get(pc)) {
        left.clear(pc);
        queue.addAll(code.flow.successors(pc));
      }
    }
    return !left.get(to);
  }

  /**
   * Whether a loop surely ends: it is {@code for (; i > 0; i--)} or {@code for (; i < n; i++)}, and
   * nothing else in it changes {@code i} or {@code n}.
   */
  private static boolean isCounted(Code code, int head, int back) {
    AbstractInsnNode[] all = code.instructions;
    if (!(all[head] instanceof VarInsnNode counter)
        || back < head + 3
        || !(all[back - 1] instanceof IincInsnNode step)
        || step.var != counter.var
        || code.flow.isJumpTarget(back)) {
      return false;
    }
    boolean down = step.incr == -1 && all[head + 1].getOpcode() == IFLE;
    boolean up =
        step.incr == 1
            && all[head + 1].getOpcode() <= ILOAD
            && all[head + 2].getOpcode() == IF_ICMPGE;
    if ((!down && !up) || code.flow.successors(head + (down ? 1 : 2)).get(1) <= back) {
      return false;
    }
    int bound = all[head + 1] instanceof VarInsnNode variable ? variable.var : counter.var;
    return Arrays.stream(all, head, back - 1)
        .mapToInt(
            node ->
                node instanceof IincInsnNode other
                    ? other.var
                    : node instanceof VarInsnNode store && store.getOpcode() >= ISTORE
                        ? store.var
                        : -1)
        .noneMatch(changed -> changed == counter.var || changed == bound);
  }

  private static boolean isHarmless(Code code, int pc, int depth) {
    AbstractInsnNode node = code.instructions[pc];
    int opcode = node.getOpcode();
    try {
      if (node instanceof MethodInsnNode call) {
        return isHarmlessCall(code, pc, call, depth);
      } else if (node instanceof FieldInsnNode field) {
        return opcode == GETSTATIC
            && Modifier.isFinal(
                ClassLayout.of(code.resolve(field.owner)).field(field.name).modifiers());
      }
    } catch (Unsupported e) {
      // Reported if the instruction ever runs.
      return false;
    }
    return opcode <= ALOAD
        || (opcode >= ISTORE && opcode <= DSTORE)
        || opcode == POP
        || opcode == POP2
        || opcode == DUP
        || opcode == DUP2
        || (opcode >= IADD && opcode <= DMUL)
        || opcode == FDIV
        || opcode == DDIV
        || (opcode >= IDIV && opcode <= DREM && constantBefore(code, pc) != 0)
        || (opcode >= INEG && opcode <= DCMPG)
        || (node instanceof JumpInsnNode && opcode != JSR)
        || (depth > 0 && Instructions.isReturn(opcode));
  }

  /** The constant that is surely on top of the stack at an instruction, or else 0. */
  private static long constantBefore(Code code, int pc) {
    AbstractInsnNode previous = code.instructions[pc - 1];
    int opcode = previous.getOpcode();
    if (code.flow.isJumpTarget(pc)) {
      return 0;
    } else if (previous instanceof LdcInsnNode constant && constant.cst instanceof Number number) {
      return number.longValue();
    } else if (opcode == BIPUSH || opcode == SIPUSH) {
      return ((IntInsnNode) previous).operand;
    }
    return opcode == LCONST_1
        ? 1
        : opcode >= ICONST_1 && opcode <= ICONST_5 ? opcode - ICONST_0 : 0;
  }

  private static boolean isHarmlessCall(Code code, int pc, MethodInsnNode call, int depth) {
    String name = nameOf(call);
    if (PAUSES.contains(name)) {
      return true;
    } else if (name.equals(PARK)) {
      // Any other park may be a wait that needs a wake-up.
      long nanos = constantBefore(code, pc);
      return nanos > 0 && nanos < ThreadPrimitives.GUARD_NANOS;
    } else if (depth == DEEPEST_HELPER
        || call.owner.startsWith("java/lang/invoke/")
        || call.getOpcode() == INVOKEINTERFACE
        || !hasOnlyNumbers(call.desc)) {
      return false;
    }
    Code helper = target(code, call);
    if (!(helper.is(ACC_STATIC)
            || (helper.is(ACC_PRIVATE | ACC_FINAL) && isCallOnThis(code, pc, call)))
        || helper.is(ACC_NATIVE)
        || (helper.intrinsic != null && helper.owner != Math.class)) {
      return false;
    }
    for (int each = 0; each < helper.instructions.length; each++) {
      if (!isHarmless(helper, each, depth + 1)) {
        return false;
      }
    }
    return IntStream.range(0, helper.instructions.length)
        .allMatch(
            each ->
                helper.flow.successors(each).stream()
                    .allMatch(to -> to > each || isCounted(helper, to, each)));
  }

  /** Whether a call's receiver is {@code this}, which is not null, and its arguments are simple. */
  private static boolean isCallOnThis(Code code, int pc, MethodInsnNode call) {
    int receiver = pc - 1 - Type.getArgumentCount(call.desc);
    return !code.is(ACC_STATIC)
        && code.instructions[receiver] instanceof VarInsnNode load
        && load.getOpcode() == ALOAD
        && load.var == 0
        && IntStream.rangeClosed(receiver + 1, pc)
            .allMatch(
                each ->
                    !code.flow.isJumpTarget(each)
                        && (each == pc || code.instructions[each].getOpcode() < ALOAD));
  }

  private static boolean hasOnlyNumbers(String descriptor) {
    return !descriptor.contains(";") && !descriptor.contains("[");
  }

  private void findInputs() {
    SourceInterpreter recorder =
        new SourceInterpreter(ASM9) {
          @Override
          public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
            record(node, List.of(value));
            return super.copyOperation(node, value);
          }

          @Override
          public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
            record(node, List.of(value));
            return super.unaryOperation(node, value);
          }

          @Override
          public SourceValue binaryOperation(AbstractInsnNode node, SourceValue a, SourceValue b) {
            record(node, List.of(a, b));
            return super.binaryOperation(node, a, b);
          }

          @Override
          public SourceValue ternaryOperation(
              AbstractInsnNode node, SourceValue a, SourceValue b, SourceValue c) {
            record(node, List.of(a, b, c));
            return super.ternaryOperation(node, a, b, c);
          }

          @Override
          public SourceValue naryOperation(AbstractInsnNode node, List<? extends SourceValue> all) {
            record(node, all);
            return super.naryOperation(node, all);
          }
        };
    // ASM indexes an instruction list lazily.
    synchronized (code.method) {
      try {
        new Analyzer<>(recorder).analyze(Type.getInternalName(code.owner), code.method);
      } catch (AnalyzerException e) {
        throw new Unsupported("the bytecode of " + code, e);
      }
    }
  }

  private void record(AbstractInsnNode node, List<? extends SourceValue> values) {
    Set<AbstractInsnNode> sources = inputs.computeIfAbsent(pcs.get(node), pc -> new HashSet<>());
    values.forEach(value -> sources.addAll(value.insns));
  }
}
