package dev.jumpq.audit.code;

import org.objectweb.asm.tree.AbstractInsnNode;

/** One instruction of one build. */
public record Place(Routine routine, int index) {
  /** 0 if the class has no line numbers. */
  public int line() {
    return routine.line(index);
  }

  AbstractInsnNode node() {
    return routine.instruction(index);
  }

  public String fileAndLine() {
    return routine.sourceFile().replaceFirst(".*/", "") + ":" + line();
  }

  /** Such as {@code MpscQueue.offer (MpscQueue.java:120)}. */
  @Override
  public String toString() {
    return line() == 0 ? routine.toString() : "%s (%s)".formatted(routine, fileAndLine());
  }
}
