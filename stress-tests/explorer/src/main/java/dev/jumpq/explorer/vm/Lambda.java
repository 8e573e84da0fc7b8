package dev.jumpq.explorer.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A lambda's hidden class, which has no class file. Its constant pool shows which of its maker's
 * lambda expressions it stands for.
 */
record Lambda(Class<?> type, InvokeDynamicInsnNode expression) {
  static final String FACTORY = "java/lang/invoke/LambdaMetafactory";

  static Lambda of(Class<?> hidden) {
    int suffix = hidden.getName().indexOf("$$Lambda");
    if (suffix < 0) {
      throw new Unsupported("the hidden class " + hidden.getName());
    }
    Class<?> maker = Jvm.load(hidden.getName().substring(0, suffix), hidden.getClassLoader());
    List<List<String>> referenced = Jvm.referencedMembers(hidden);
    List<Lambda> candidates = new ArrayList<>();
    for (MethodNode method : Methods.of(maker).all()) {
      for (AbstractInsnNode node = method.instructions.getFirst();
          node != null;
          node = node.getNext()) {
        if (node instanceof InvokeDynamicInsnNode call && call.bsm.getOwner().equals(FACTORY)) {
          candidates.add(new Lambda(hidden, call));
        }
      }
    }
    // Any lambda may call valueOf or intValue to convert, so such a target is the last resort.
    return candidates.stream()
        .filter(lambda -> lambda.fits(referenced, maker))
        .min(Comparator.comparing(lambda -> lambda.target().getName().matches("valueOf|.*Value")))
        .orElseThrow(() -> new Unsupported("the lambda " + hidden.getName()));
  }

  private boolean fits(List<List<String>> referenced, Class<?> maker) {
    Handle target = target();
    Type implemented = Type.getReturnType(expression.desc);
    return Stream.of(type.getInterfaces()).map(Type::getType).anyMatch(implemented::equals)
        && Type.getArgumentCount(expression.desc) == Layout.of(type).fields.size()
        && referenced.stream()
            .anyMatch(
                member ->
                    member.subList(1, 3).equals(List.of(target.getName(), target.getDesc()))
                        && isOwner(member.get(0), maker));
  }

  /** The JVM may name the class that declares the target, where the compiler named a subclass. */
  private boolean isOwner(String named, Class<?> maker) {
    String compiled = target().getOwner();
    return named.equals(compiled)
        || (!target().getName().equals("<init>")
            && target().getTag() != Opcodes.H_INVOKESTATIC
            && Jvm.load(named.replace('/', '.'), maker.getClassLoader())
                .isAssignableFrom(Jvm.load(compiled.replace('/', '.'), maker.getClassLoader())));
  }

  private Handle target() {
    return (Handle) expression.bsmArgs[1];
  }

  boolean declares(String name, String descriptor) {
    return name.equals(expression.name)
        && Arrays.stream(type.getDeclaredMethods())
            .anyMatch(method -> Type.getMethodDescriptor(method).equals(descriptor));
  }

  /** The interface method: passes the captured values and its arguments to the target. */
  Code bridge(String descriptor) {
    Handle target = target();
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, owner);
    }
    Assembler code = new Assembler(type, Opcodes.ACC_PUBLIC, expression.name, descriptor);
    code.prepare(target);
    Type[] captured = Type.getArgumentTypes(expression.desc);
    for (int index = 0; index < captured.length; index++) {
      code.loadThis();
      code.getField(Type.getType(type), capture(index), captured[index]);
    }
    Type[] given = Type.getArgumentTypes(descriptor);
    Type[] declared = ((Type) expression.bsmArgs[2]).getArgumentTypes();
    for (int index = 0; index < given.length; index++) {
      code.loadArg(index);
      code.convert(given[index], declared[index]);
      code.convert(declared[index], wanted.get(captured.length + index));
    }
    code.call(target);
    code.convert(
        constructs ? owner : Type.getReturnType(target.getDesc()), Type.getReturnType(descriptor));
    return code.finish();
  }

  static String capture(int index) {
    return "arg$" + (index + 1);
  }
}
