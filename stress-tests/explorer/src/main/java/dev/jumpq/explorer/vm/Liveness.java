package dev.jumpq.explorer.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which locals can still affect a method's behaviour. A back-off counter cannot. */
final class Liveness {
  private final BitSet[] all;
  private final BitSet[] withoutCounters;
  private final BitSet backOff;

  /** Whether a timed park is among the instructions that only pass time. */
  final boolean ignoresPark;

  Liveness(Code code) {
    BitSet idle = code.flow.hasLoop() ? BackOff.idleInstructions(code) : new BitSet();
    all = solve(code, new BitSet());
    withoutCounters = idle.isEmpty() ? all : solve(code, idle);
    boolean ignoresCounter = !Arrays.equals(all, withoutCounters);
    backOff = ignoresCounter ? idle : new BitSet();
    ignoresPark = backOff.stream().anyMatch(pc -> BackOff.parks(code, pc));
  }

  /** The locals that matter to the instruction, or once it has completed or thrown. */
  BitSet at(int pc, boolean forgetsBackOff) {
    return (forgetsBackOff ? withoutCounters : all)[pc];
  }

  /** Whether the instruction only passes time, in a method whose counter is ignored. */
  boolean backsOffAt(int pc) {
    return backOff.get(pc);
  }

  private static BitSet[] solve(Code code, BitSet idle) {
    int length = code.instructions.length;
    BitSet[] before = new BitSet[length];
    BitSet[] after = new BitSet[length];
    List<List<Integer>> next = new ArrayList<>();
    for (int pc = 0; pc < length; pc++) {
      before[pc] = new BitSet();
      after[pc] = new BitSet();
      List<Integer> targets = new ArrayList<>(code.flow.successors(pc));
      for (TryCatchBlockNode handler : code.flow.handlers(pc)) {
        targets.add(code.flow.indexOf(handler.handler));
      }
      next.add(targets);
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int pc = length - 1; pc >= 0; pc--) {
        for (int target : next.get(pc)) {
          after[pc].or(before[target]);
        }
        BitSet live = (BitSet) after[pc].clone();
        transfer(code.instructions[pc], idle.get(pc), live);
        changed |= !live.equals(before[pc]);
        before[pc] = live;
      }
    }
    for (int pc = 0; pc < length; pc++) {
      after[pc].or(before[pc]);
    }
    return after;
  }

  private static void transfer(AbstractInsnNode node, boolean idle, BitSet live) {
    if (node instanceof VarInsnNode variable) {
      int opcode = node.getOpcode();
      if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
        live.clear(variable.var);
      } else if (!idle || opcode == Opcodes.ALOAD) {
        live.set(variable.var);
      }
    } else if (node instanceof IincInsnNode increment && !idle) {
      live.set(increment.var);
    }
  }
}
