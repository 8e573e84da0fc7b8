package dev.jumpq.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Writes a lambda's interface method, which passes its captures and arguments to the target. */
final class Forwarder {
  private final Lambda lambda;
  private final String descriptor;

  private Forwarder(Lambda lambda, String descriptor) {
    this.lambda = lambda;
    this.descriptor = descriptor;
  }

  static Code of(Lambda lambda, String descriptor) {
    return new Forwarder(lambda, descriptor).write();
  }

  private Code write() {
    Assembler code = start();
    if (!agree(expression -> forward(start(), expression).listing(true))) {
      if (!agree(Forwarder::target)
          || !agree(expression -> forward(start(), expression).listing(false))) {
        throw new Unsupported(
            "a lambda that may stand for different expressions in " + lambda.maker().getName());
      }
      assumeCastsPass(code);
    }
    return forward(code, lambda.expressions().get(0)).finish();
  }

  private Assembler start() {
    return new Assembler(
        lambda.type(), Opcodes.ACC_PUBLIC, lambda.expressions().get(0).name, descriptor);
  }

  private boolean agree(Function<InvokeDynamicInsnNode, Object> feature) {
    return lambda.expressions().stream().map(feature).distinct().count() == 1;
  }

  /** Expressions that differ only in their casts do the same with arguments that pass them all. */
  private void assumeCastsPass(Assembler code) {
    for (int index = 0; index < Type.getArgumentCount(descriptor); index++) {
      int parameter = index;
      if (!agree(expression -> declared(expression)[parameter])) {
        for (InvokeDynamicInsnNode expression : lambda.expressions()) {
          code.loadArg(parameter);
          code.push(declared(expression)[parameter]);
          code.callStatic(Primitives.class, "assumeCast", "(Ljava/lang/Object;Ljava/lang/Class;)V");
        }
      }
    }
  }

  private static Handle target(InvokeDynamicInsnNode expression) {
    return (Handle) expression.bsmArgs[1];
  }

  private static Type[] declared(InvokeDynamicInsnNode expression) {
    return ((Type) expression.bsmArgs[2]).getArgumentTypes();
  }

  private Assembler forward(Assembler code, InvokeDynamicInsnNode expression) {
    Handle target = target(expression);
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, owner);
    }
    code.prepare(target);
    Type[] captured = Type.getArgumentTypes(expression.desc);
    for (int index = 0; index < captured.length; index++) {
      code.loadThis();
      code.getField(Type.getType(lambda.type()), Lambda.capture(index), captured[index]);
    }
    Type[] given = Type.getArgumentTypes(descriptor);
    Type[] declared = declared(expression);
    for (int index = 0; index < given.length; index++) {
      code.loadArg(index);
      adapt(code, given[index], declared[index]);
      adapt(code, declared[index], wanted.get(captured.length + index));
    }
    code.call(target);
    Type result = constructs ? owner : Type.getReturnType(target.getDesc());
    adapt(code, result, Type.getReturnType(descriptor));
    return code;
  }

  /** Unlike a method handle, a lambda unboxes any number, and widens before it boxes. */
  private static void adapt(Assembler code, Type from, Type to) {
    ValueType source = ValueType.of(from);
    ValueType result = ValueType.of(to);
    if (source == ValueType.REFERENCE && result.bytes > 0) {
      Type held = Assembler.unboxed(from);
      if (held.equals(from)) {
        code.unbox(to);
      } else {
        String getter = held.getClassName() + "Value";
        code.visitMethodInsn(
            Opcodes.INVOKEVIRTUAL, from.getInternalName(), getter, "()" + held, false);
        code.convert(held, to);
      }
    } else if (source.bytes > 0 && !Assembler.unboxed(to).equals(to)) {
      code.convert(from, Assembler.unboxed(to));
      code.valueOf(Assembler.unboxed(to));
    } else {
      code.convert(from, to);
    }
  }
}
