package dev.jumpq.explorer.vm;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes one hidden method for the interpreter. The JVM never sees it. */
final class Assembler extends GeneratorAdapter {
  static final Type OBJECT = Type.getType(Object.class);

  /** More than any of these methods needs beyond its operands. */
  private static final int SPARE_SLOTS = 8;

  private final Class<?> owner;
  private final MethodNode method;
  private int operandSlots;

  /** Names in the method resolve through the owner's loader. */
  Assembler(Class<?> owner, int access, String name, String descriptor) {
    this(owner, new MethodNode(access, name, descriptor, null, null));
  }

  private Assembler(Class<?> owner, MethodNode method) {
    super(Opcodes.ASM9, method, method.access, method.name, method.desc);
    this.owner = owner;
    this.method = method;
  }

  static Assembler forStatic(Class<?> owner, String descriptor) {
    return new Assembler(owner, Opcodes.ACC_STATIC, "glue", descriptor);
  }

  /** Converts the top of the stack as method handles and lambdas do. */
  void convert(Type from, Type to) {
    boolean fromReference = Kind.of(from) == Kind.REFERENCE;
    boolean toReference = Kind.of(to) == Kind.REFERENCE;
    if (from.equals(to)) {
      return;
    } else if (to.getSort() == Type.VOID) {
      visitInsn(from.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    } else if (fromReference && toReference) {
      checkCast(to);
    } else if (fromReference) {
      unbox(to);
    } else if (toReference) {
      valueOf(from);
    } else {
      cast(from, to);
    }
  }

  void callStatic(Class<?> type, String name, String descriptor) {
    visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(type), name, descriptor, false);
  }

  void callDirect(Code target) {
    method.instructions.add(new Glue.Direct(target));
  }

  /** Comes before the arguments of {@link #call}. */
  void prepare(Handle target) {
    if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
      visitTypeInsn(Opcodes.NEW, target.getOwner());
      dup();
    }
  }

  /** Does what a direct method handle does, with its arguments on the stack. */
  void call(Handle target) {
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_GETFIELD -> Opcodes.GETFIELD;
          case Opcodes.H_GETSTATIC -> Opcodes.GETSTATIC;
          case Opcodes.H_PUTFIELD -> Opcodes.PUTFIELD;
          case Opcodes.H_PUTSTATIC -> Opcodes.PUTSTATIC;
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL, Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEVIRTUAL;
          default -> Opcodes.INVOKESPECIAL;
        };
    if (target.getTag() <= Opcodes.H_PUTSTATIC) {
      visitFieldInsn(opcode, target.getOwner(), target.getName(), target.getDesc());
    } else {
      operandSlots += Type.getArgumentsAndReturnSizes(target.getDesc()) >> 2;
      visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), false);
    }
  }

  /** Returns the top of the stack, and ends the method. */
  Code finish() {
    returnValue();
    return build();
  }

  Code build() {
    method.maxLocals = nextLocal;
    method.maxStack = 2 * nextLocal + operandSlots + SPARE_SLOTS;
    return new Code(owner, method, "", true);
  }
}
